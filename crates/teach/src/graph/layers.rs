//! Laying a graph out in layers, after Sugiyama: moves point down, a long edge gets a slot in each
//! layer that it crosses, and sweeps of averaging reduce the crossings.

use itertools::Itertools;

const GAP: f64 = 18.0;
const SLOT: f64 = 4.0;
/// Beyond this many slots, long edges run straight.
const MOST_SLOTS: usize = 50_000;

pub(crate) struct Layers {
    /// The layer and the centre of each node, and after the nodes of each slot.
    pub(crate) layer: Vec<usize>,
    pub(crate) x: Vec<f64>,
    /// For each edge, the nodes and slots that it passes, from its tail to its head.
    pub(crate) routes: Vec<Vec<usize>>,
    pub(crate) width: f64,
}

/// Node 0 is the start, and reaches every other.
pub(crate) fn lay_out(node_widths: &[f64], edges: &[(usize, usize)]) -> Layers {
    let mut layer = longest_paths(node_widths.len(), edges);
    let with_slots = edges.iter().map(|&(from, to)| layer[from].abs_diff(layer[to])).sum::<usize>()
        <= MOST_SLOTS;
    let mut routes = Vec::new();
    for &(from, to) in edges {
        let top = layer[from].min(layer[to]);
        let bottom = layer[from].max(layer[to]);
        let first = layer.len();
        layer.extend((top + 1..bottom).filter(|_| with_slots));
        let mut slots = (first..layer.len()).collect_vec();
        if layer[from] > layer[to] {
            slots.reverse();
        }
        routes.push([from].into_iter().chain(slots).chain([to]).collect_vec());
    }

    let widths =
        (0..layer.len()).map(|at| node_widths.get(at).copied().unwrap_or(SLOT)).collect_vec();
    let mut neighbours = vec![Vec::new(); layer.len()];
    for (&a, &b) in routes.iter().flat_map(|route| route.iter().tuple_windows()) {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let mut rows = vec![Vec::new(); layer.iter().max().map_or(0, |last| last + 1)];
    (0..layer.len()).for_each(|at| rows[layer[at]].push(at));

    let mut x = vec![0.0; layer.len()];
    for sweep in 0..12 {
        let down = sweep % 2 == 0;
        for step in 0..rows.len() {
            let depth = if down { step } else { rows.len() - 1 - step };
            // The early sweeps look one way, to untangle; the last look both ways, to balance.
            let counts = |&&other: &&usize| {
                layer[other] != depth && (sweep >= 9 || (layer[other] < depth) == down)
            };
            let pull = |at: usize| {
                let pulls =
                    neighbours[at].iter().filter(counts).map(|&other| x[other]).collect_vec();
                if pulls.is_empty() {
                    x[at]
                } else {
                    pulls.iter().sum::<f64>() / pulls.len() as f64
                }
            };
            let wanted = rows[depth]
                .iter()
                .map(|&at| (at, pull(at)))
                .sorted_by(|a, b| a.1.total_cmp(&b.1))
                .collect_vec();
            rows[depth] = wanted.iter().map(|&(at, _)| at).collect();
            place(&wanted, &widths, &mut x);
        }
    }

    let left = (0..x.len()).map(|at| x[at] - widths[at] / 2.0).fold(f64::INFINITY, f64::min);
    x.iter_mut().for_each(|x| *x -= left);
    let width = (0..x.len()).map(|at| x[at] + widths[at] / 2.0).fold(0.0, f64::max);
    Layers { layer, x, routes, width }
}

/// Puts a row as near its wanted places as it can without overlaps, by pooling neighbours that
/// would collide and centring each pool.
fn place(wanted: &[(usize, f64)], widths: &[f64], x: &mut [f64]) {
    let mut end = 0.0;
    let offset = |&(at, _): &(usize, f64)| {
        end += widths[at] + GAP;
        end - widths[at] / 2.0
    };
    let offsets = wanted.iter().map(offset).collect_vec();
    let mut pools: Vec<(f64, usize)> = Vec::new();
    for (&(_, centre), offset) in wanted.iter().zip(&offsets) {
        let mut sum = centre - offset;
        let mut size = 1;
        while let Some((other, count)) =
            pools.pop_if(|(other, count)| *other / *count as f64 > sum / size as f64)
        {
            (sum, size) = (sum + other, size + count);
        }
        pools.push((sum, size));
    }
    let shifts = pools.iter().flat_map(|&(sum, size)| std::iter::repeat_n(sum / size as f64, size));
    for ((&(at, _), offset), shift) in wanted.iter().zip(offsets).zip(shifts) {
        x[at] = offset + shift;
    }
}

/// The layer of each node. Nodes come in breadth-first order; where there are cycles, an edge to
/// an earlier node is the one that points up. No edge lies within a layer.
fn longest_paths(count: usize, edges: &[(usize, usize)]) -> Vec<usize> {
    let layers = |turn: fn(usize, usize) -> (usize, usize)| {
        let mut waiting_for = vec![0; count];
        let mut below = vec![Vec::new(); count];
        for (from, to) in
            edges.iter().filter(|edge| edge.0 != edge.1).map(|edge| turn(edge.0, edge.1))
        {
            waiting_for[to] += 1;
            below[from].push(to);
        }
        let mut layer = vec![0; count];
        let mut ready = (0..count).filter(|&at| waiting_for[at] == 0).collect_vec();
        while let Some(from) = ready.pop() {
            for &to in &below[from] {
                layer[to] = layer[to].max(layer[from] + 1);
                waiting_for[to] -= 1;
                ready.extend((waiting_for[to] == 0).then_some(to));
            }
        }
        waiting_for.iter().all(|&edges| edges == 0).then_some(layer)
    };
    layers(|from, to| (from, to))
        .or_else(|| layers(|from, to| (from.min(to), from.max(to))))
        .expect("edges to later nodes form no cycle")
}
