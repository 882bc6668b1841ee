"""Arithmetic on several topics at once, for `fast_sampler`.

Numba uses vector instructions only for loops far longer than K. This gives it a type of `LANES` floats, which
LLVM compiles to whatever vector instructions the processor has.
"""

import operator
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.extending import models, overload, register_model

from commtrust.dimensions.arrays import LANES

intrinsic: Any = extending.intrinsic  # Numba supplies each one's first argument, which mypy cannot know.
VECTOR = ir.VectorType(ir.DoubleType(), LANES)
PLACES = [ir.Constant(ir.IntType(32), lane) for lane in range(LANES)]


class Lanes(types.Type):
    """`LANES` floats that +, -, * and / treat one by one."""


lanes = Lanes("lanes")
register_model(Lanes)(lambda manager, kind: models.PrimitiveModel(manager, kind, VECTOR))


def _pointer(context: Any, builder: Any, kind: Any, table: Any, row: Any, column: Any) -> Any:
    array = context.make_array(kind)(context, builder, table)
    first = cgutils.get_item_pointer(context, builder, kind, array, [row, column])
    return builder.bitcast(first, ir.VectorType(context.get_data_type(kind.dtype), LANES).as_pointer())


@intrinsic
def load(_: Any, table: Any, row: Any, column: Any) -> Any:
    """`table[row, column : column + LANES]`, from a table of int32 or float64."""

    def emit(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        values = builder.load(_pointer(context, builder, table, *arguments), align=4)
        return values if table.dtype == types.float64 else builder.sitofp(values, VECTOR)

    return lanes(table, types.intp, types.intp), emit


@intrinsic
def store(_: Any, values: Any, table: Any, row: Any, column: Any) -> Any:
    """`table[row, column : column + LANES] = values`, in a table of float64."""

    def emit(context: Any, builder: Any, _: Any, arguments: Any) -> None:
        builder.store(arguments[0], _pointer(context, builder, table, *arguments[1:]), align=8)

    return types.void(lanes, table, types.intp, types.intp), emit


@intrinsic
def spread(_: Any, value: Any) -> Any:
    """One number in every lane."""

    def emit(_: Any, builder: Any, __: Any, arguments: Any) -> Any:
        values = ir.Constant(VECTOR, None)
        for place in PLACES:
            values = builder.insert_element(values, arguments[0], place)
        return values

    return lanes(types.float64), emit


@intrinsic
def add_up(_: Any, values: Any) -> Any:
    def emit(_: Any, builder: Any, __: Any, arguments: Any) -> Any:
        values, width = arguments[0], LANES
        while width > 1:  # Add one half to the other, until one lane is left.
            width //= 2
            halves = (ir.Constant(ir.VectorType(PLACES[0].type, width), PLACES[at : at + width]) for at in (0, width))
            values = builder.fadd(*(builder.shuffle_vector(values, values, half) for half in halves))
        return builder.extract_element(values, PLACES[0])

    return types.float64(lanes), emit


def _define(operation: Any, instruction: str) -> None:
    @intrinsic
    def apply(_: Any, left: Any, right: Any) -> Any:
        return lanes(lanes, lanes), lambda _, builder, __, arguments: getattr(builder, instruction)(*arguments)

    @overload(operation)
    def on_lanes(left, right):  # type: ignore[no-untyped-def]  # Numba compares the two signatures, annotations too.
        if left == lanes and right == lanes:
            return lambda left, right: apply(left, right)
        if left == lanes:
            return lambda left, right: apply(left, spread(right))


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")
