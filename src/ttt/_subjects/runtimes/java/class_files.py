"""Finds what compiled Java refers to, under its full name, however the source spelled it."""

import re
import struct
from collections.abc import Iterator

# Chance that the host does not see, so to name it rules out a proof.
UNWATCHED = re.compile(
    r"java/.*Random(Generator\w*)?\.(<init>|current|getInstance|getDefault|of|getSeed)"
    r"|java/.*(Math\.random|\.randomUUID|Collections\.shuffle|\.toUnmodifiable(Set|Map))"
    r"|java/.*(\.currentTimeMillis|\.nanoTime|\.now|Clock\.|Date\.<init>\(\)|Calendar\.(getI|<))"
    r"|java/.*(\.identityHashCode|\.pid|\.freeMemory|/management/|Method\.invoke)"
)
SALTED = re.compile(r"java/util/(Set|Map)\.(of|copyOf)")
# What may outlast a game, besides what the host resets. Then each game gets a new Java machine.
LASTING = re.compile(
    r"java/(net|sql|util/prefs)/|javax/|java/util/logging/.*\.(set|add|remove|re)"
    r"|java/(?!util/Locale).*(\.setDefault|\.addShutdownHook|Virtual|Channel\.(tryL|l)ock)"
)

_TEXT, _METHODS, _TAKING_TWO_PLACES = 1, (10, 11), (5, 6)
# The fields of each kind of constant. The Java Virtual Machine Specification has them, in 4.4.
_LAYOUTS = {
    **dict.fromkeys((1, 7, 8, 16, 19, 20), ">H"),
    **dict.fromkeys((3, 4, 9, 10, 11, 12, 17, 18), ">HH"),
    **dict.fromkeys(_TAKING_TWO_PLACES, ">Q"),
    15: ">BH",
}


def methods_named_in(class_file: bytes) -> Iterator[str]:
    """Such as `java/lang/Math.random()D`."""
    texts, constants, methods = {}, {}, []
    number, place = 1, 10
    while number < int.from_bytes(class_file[8:10]):
        kind = class_file[place]
        fields = constants[number] = struct.unpack_from(_LAYOUTS[kind], class_file, place + 1)
        place += 1 + struct.calcsize(_LAYOUTS[kind])
        if kind == _TEXT:
            texts[number] = class_file[place : place + fields[0]].decode(errors="replace")
            place += fields[0]
        elif kind in _METHODS:
            methods.append(fields)
        number += 2 if kind in _TAKING_TWO_PLACES else 1
    for owner, signature in methods:
        name, types = constants[signature]
        yield f"{texts[constants[owner][0]]}.{texts[name]}{texts[types]}"
