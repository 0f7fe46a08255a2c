"""Numba's compiler, with the passes that make it mean what Python means."""

from typing import Any

import numba
from numba.core import ir
from numba.core.compiler import CompilerBase, DefaultPassBuilder
from numba.core.compiler_machinery import FunctionPass, register_pass
from numba.core.errors import TypingError
from numba.core.ir_utils import build_definitions
from numba.core.typed_passes import NativeLowering, NopythonTypeInference
from numba.core.unsafe.eh import mark_try_block
from numba.core.untyped_passes import (
    InlineClosureLikes,
    MakeFunctionToJitFunction,
    TranslateByteCode,
)

from .arithmetic import ExactLower
from .idioms import Idioms
from .lists import refuse_operator
from .unbound import guard_variables
from .words import MARK


def compiled(function: Any, idioms: Idioms | None = None) -> Any:
    class Pipeline(CompilerBase):  # type: ignore[misc]
        def define_pipelines(self) -> list[Any]:
            self.state.metadata["idioms"] = idioms
            passes = DefaultPassBuilder.define_nopython_pipeline(self.state)
            passes.add_pass_after(_RewriteIdioms, TranslateByteCode)
            passes.add_pass_after(_GuardVariables, InlineClosureLikes)
            passes.add_pass_after(_RefuseOperators, NopythonTypeInference)
            ours = {
                MakeFunctionToJitFunction: _CompileInnerFunctions,
                NativeLowering: _LowerExactly,
            }
            passes.passes = [(ours.get(step, step), about) for step, about in passes.passes]
            passes.finalize()
            return [passes]

    # Without the check, an index out of range would read some other number.
    return numba.njit(function, boundscheck=True, pipeline_class=Pipeline)


def _assignments(function: Any) -> list[Any]:
    return [it for block in function.blocks.values() for it in block.find_insts(ir.Assign)]


class _Pass(FunctionPass):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()


@register_pass(mutates_CFG=False, analysis_only=False)
class _RewriteIdioms(_Pass):
    _name = "optiplay_idioms"

    def run_pass(self, state: Any) -> bool:
        if idioms := state.metadata["idioms"]:
            idioms.rewrite(state.func_ir)
            state.func_ir._definitions = build_definitions(state.func_ir.blocks)
        return True


@register_pass(mutates_CFG=False, analysis_only=False)
class _GuardVariables(_Pass):
    _name = "optiplay_unbound"

    def run_pass(self, state: Any) -> bool:
        for statement in _assignments(state.func_ir):
            # It would catch the errors that stand for a wrong result.
            if isinstance(statement.value, ir.Global) and statement.value.value is mark_try_block:
                raise TypingError(f"{MARK}try cannot be compiled", loc=statement.loc)
        guard_variables(state.func_ir)
        state.func_ir._definitions = build_definitions(state.func_ir.blocks)
        return True


@register_pass(mutates_CFG=False, analysis_only=True)
class _RefuseOperators(_Pass):
    _name = "optiplay_operators"

    def run_pass(self, state: Any) -> bool:
        for statement in _assignments(state.func_ir):
            refuse_operator(statement.value, state.typemap)
        return False


@register_pass(mutates_CFG=False, analysis_only=False)
class _CompileInnerFunctions(MakeFunctionToJitFunction):  # type: ignore[misc]
    """A `def` or a `lambda` that is passed on, and so is not inlined, gets this compiler too."""

    _name = "optiplay_inner_functions"

    def run_pass(self, state: Any) -> Any:
        statements = _assignments(state.func_ir)
        inner = [it for it in statements if getattr(it.value, "op", None) == "make_function"]
        has_changed = super().run_pass(state)
        for statement in inner:
            if isinstance(statement.value, ir.Global):
                statement.value.value = compiled(statement.value.value.py_func)
        return has_changed


@register_pass(mutates_CFG=True, analysis_only=False)
class _LowerExactly(NativeLowering):  # type: ignore[misc]
    _name = "optiplay_lowering"
    lowering_class = ExactLower
