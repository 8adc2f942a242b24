"""Signatures for the interoperation tests: random ones, and mistakes that front ends have shipped."""
import dataclasses

from c_types import Member

MAX_SIZE = 160


@dataclasses.dataclass
class Signature:
    result: object  # None for void
    fixed: list
    variadic: list = None  # the arguments that are passed for `...`, or None if it has no `...`
    number: int = 0

    @property
    def arguments(self):
        return self.fixed + (self.variadic or [])

    @property
    def values(self):
        return [self.result] * bool(self.result) + self.arguments

    def __str__(self):
        words = [self.result.hint if self.result else "void", *(made.hint for made in self.arguments)]
        if self.variadic is not None:
            words.insert(len(self.fixed) + 1, "...")
        return " ".join([f"#{self.number}", *words])


def is_left_out(target, signature):
    return any(rule.applies(signature) for rule in target.left_out)


class RandomTypes:
    def __init__(self, types, random):
        self.types = types
        self.random = random
        self.target = types.target

    def chance(self, probability):
        return self.random.random() < probability

    def named(self, *names):
        return self.types.scalars[self.random.choice([name for name in names if name in self.types.scalars])]

    def scalar(self):
        if self.chance(0.5):
            return self.named("int", "long long", "float", "double", "pointer")
        return self.named(*self.types.scalars)

    def vector(self):
        size = self.random.choice([4, 8, 8, 16, 16, 16, 32])
        elements = ["signed char", "short"] + ["int", "float"] * (size > 4) + ["long long", "double"] * (size > 8)
        return self.types.vector(self.named(*elements), size)

    def leaf(self):
        if self.chance(0.1):
            return self.vector()
        if self.chance(0.06):
            return self.types.complex(self.named("float", "double", "long double"))
        return self.scalar()

    def float_leaf(self):
        if self.chance(0.2):
            return self.vector()
        return self.named("float", "double") if self.chance(0.8) else self.named("float", "long double", "_Float16")

    def member(self, depth, leaf, packed):
        if not packed and leaf == self.leaf and self.chance(0.06):
            declared = self.named("unsigned char", "short", "int", "long long")
            return Member(declared, bits=self.random.randint(1, 8 * declared.size))
        held = self.record(depth + 1, leaf) if depth < 2 and self.chance(0.2) else leaf()
        # gcc looks for unaligned fields only in an array's first element, and clang in all.
        if self.chance(0.2) and not held.holds(lambda part: part.is_packed) and not packed:
            held = self.types.array(held, self.random.choice([1, 2, 2, 3, 4, 5, 9]))
        align = self.random.choice([2, 4, 8, 16]) if held.mask and self.chance(0.05) else 0
        return Member(held, align)

    def record(self, depth, leaf):
        kind = "union" if self.chance(0.12) else "struct"
        packed = kind == "struct" and self.chance(0.1)
        count = self.random.choices(range(6), [1, 8, 12, 7, 4, 2])[0]
        members = [self.member(depth, leaf, packed) for _ in range(count)]
        is_empty = not any(member.type.mask for member in members)
        align = self.random.choice([8, 16, 16, 32]) if not is_empty and self.chance(0.06) else 0
        return self.types.record(members, kind, packed, align)

    def value(self, float_share):
        if self.chance(0.35):
            return self.float_leaf() if self.chance(float_share) else self.leaf()
        while True:
            base = self.float_leaf()
            made = self.record(0, (lambda: base) if self.chance(float_share) else self.leaf)
            if made.size <= 16 or (made.size <= MAX_SIZE and self.chance(0.6)):
                return made

    def value_as(self, place, float_share):
        """A value that the target's row allows as a "result", a "fixed" argument or a "variadic" one."""
        while True:
            made = self.value(float_share)
            is_promoted = place == "variadic" and (made.extension or made.name in ("float", "_Float16"))
            if not is_promoted and not any(rule.bars(made, place) for rule in self.target.left_out):
                return made

    def signature(self, variadic_share):
        while True:
            share = self.random.choice([0.1, 0.3, 0.8])
            count = self.random.choice([0, 1, 2, 3, 4, 6, 8, 10, 12, 14])
            made = Signature(None if self.chance(0.1) else self.value_as("result", share),
                             [self.value_as("fixed", share) for _ in range(count)])
            if self.target.convention.has_this:
                made.fixed.insert(0, self.types.scalars["pointer"])
            if count and self.chance(variadic_share):
                made.variadic = [self.value_as("variadic", share) for _ in range(self.random.randint(1, 6))]
            if not is_left_out(self.target, made):
                return made


def numbered(signatures):
    return [dataclasses.replace(signature, number=number) for number, signature in enumerate(signatures)]


def random_signatures(types, random, count, variadic_share):
    maker = RandomTypes(types, random)
    return numbered(maker.signature(variadic_share) for _ in range(count))


def known_signatures(types):
    """Signatures on which gcc and clang agree, less those that the target's row leaves out."""
    scalars, record, array = types.scalars, types.record, types.array
    char, short, int_, long_long = (scalars[name] for name in ("signed char", "short", "int", "long long"))
    float_, double = scalars["float"], scalars["double"]
    long_double = scalars.get("long double", double)
    span = record([scalars["pointer"], short])
    tri, five = record([array(float_, 3)]), record([array(double, 5)])
    pure = record([array(float_, 3), float_], "union")
    pair = record([long_long, long_long])
    signatures = [
        Signature(None, [int_] * 4 + [span, int_]),
        Signature(None, [int_] * 5 + [span, int_]),
        Signature(record([array(long_long, 3)]), [int_] * 4 + [span]),
        Signature(tri, [tri, five]),
        Signature(None, [int_, record([int_, int_], align=16), record([Member(int_, 8), int_]),
                         record([array(float_, 4)], align=16)]),
        Signature(pure, [pure, record([array(float_, 3), int_], "union")]),
        Signature(short, [char, scalars["_Bool"]]),
        Signature(record([short, short]), [record([int_, double]), record([int_, short])]),
        Signature(None, [char, record([array(int_, 3)], align=32)]),
        Signature(None, [int_, pair]),
        Signature(None, [int_, record([Member(long_long, 16), long_long])]),
        Signature(None, [long_long] * 5 + [pair, long_long]),
        Signature(None, [long_long] * 5 + [scalars.get("__int128", long_long), long_long]),
    ]
    lookalikes = [
        record([double]), record([double, long_long], "union"), record([float_]), record([float_, int_], "union"),
        record([float_, float_]), types.complex(float_), record([long_double]), record([long_double, long_double]),
        types.complex(long_double), record([double, array(char, 8)]), record([double], align=16),
        record([float_, Member(int_, bits=3)]), record([char, int_], packed=True), record([]),
    ]
    signatures += [Signature(made, [made]) for made in lookalikes]
    for signature in signatures:
        signature.fixed[:0] = [scalars["pointer"]] * types.target.convention.has_this
    return numbered(signature for signature in signatures if not is_left_out(types.target, signature))


def types_in(signatures):
    """Each type once, after those that it holds."""
    return dict.fromkeys(part for signature in signatures for value in signature.values for part in value.parts())
