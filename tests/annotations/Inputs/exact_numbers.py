"""Checks the numbers that `irtx global` prints against exact arithmetic, on seeded random literals."""
import json
import random
import struct
import subprocess
import sys
from fractions import Fraction

getattr(sys, "set_int_max_str_digits", lambda limit: None)(0)
random.seed(5)

# The exponent bits, the precision, and the letter of the old hexadecimal form.
FORMATS = {"half": (5, 11, "H"), "bfloat": (8, 8, "R"), "float": (8, 24, None), "double": (11, 53, ""),
           "x86_fp80": (15, 64, "K"), "fp128": (15, 113, "L")}


def printed(literals, *options):
    """Each value as the text that irtx wrote for it."""
    types = ", ".join(literal.split()[0] for literal in literals)
    module = "@g = global {%s} {%s}\n" % (types, ", ".join(literals))
    output = subprocess.check_output(["irtx", "global", *options, "-", "g"], input=module, text=True)
    values = json.loads(output, parse_float=str, parse_int=str, parse_constant=lambda word: sys.exit("not JSON"))
    assert len(values) == len(literals)
    return values


def rounded(value, exponent_bits, precision):
    """The nearest number of a format to a positive one, or None if that is infinite."""
    if not value:
        return value
    highest = 2**(exponent_bits - 1) - 1
    top = value.numerator.bit_length() - value.denominator.bit_length()
    top -= Fraction(2)**top > value
    unit = Fraction(2)**(max(top, 1 - highest) - precision + 1)
    result = round(value / unit) * unit
    return result if result < 2**(highest + 1) else None


def check_float(literal, text, is_negative, magnitude):
    kind = literal.split()[0]
    if magnitude is None or magnitude == "NaN":
        wanted = magnitude or "-" * is_negative + "Infinity"
        assert text == wanted, (literal, text)
        return
    assert text.startswith("-") == is_negative and "." in text, (literal, text)
    if kind in ("x86_fp80", "fp128"):
        assert rounded(abs(Fraction(text)), *FORMATS[kind][:2]) == magnitude, (literal, text)
    else:
        assert abs(Fraction(text)) == Fraction(repr(float(magnitude))), (literal, text)


def random_bits(kind):
    exponent_bits, precision, letter = FORMATS[kind]
    most = 2**exponent_bits - 1
    exponent = random.choice([0, 1, most - 1, most, most // 2 + random.randint(-9, 9), random.randint(0, most)])
    fraction = random.choice([0, 1, 2**(precision - 1) - 1, random.getrandbits(precision - 1)])
    is_negative = random.random() < 0.5
    significand = fraction + (exponent > 0) * 2**(precision - 1)
    stored, size = (significand, precision) if kind == "x86_fp80" else (fraction, precision - 1)
    digits = "%0*X" % ((1 + exponent_bits + size) // 4, (is_negative << exponent_bits | exponent) << size | stored)
    magnitude = significand * Fraction(2)**(max(exponent, 1) - most // 2 - precision + 1)
    if exponent == most:
        magnitude = "NaN" if fraction else None
    if random.random() < 0.3:
        return f"{kind} f0x{digits}", is_negative, magnitude
    if kind == "float":
        digits = struct.pack(">d", *struct.unpack(">f", bytes.fromhex(digits))).hex()
    return f"{kind} 0x{letter or ''}{digits[16:] + digits[:16] if letter == 'L' else digits}", is_negative, magnitude


def random_spelled(kind):
    exponent_bits, precision, _ = FORMATS[kind]
    sign = random.choice(["", "-", "+"])
    reach = random.choice([3, 2**(exponent_bits - 1) + precision + 9])
    digits, power = random.getrandbits(random.choice([0, 4, precision + 1, 200])), random.randint(-reach, reach)
    if random.random() < 0.5:
        spelling, value = f"0x{digits >> 4:x}.{digits & 15:X}p{power}", digits * Fraction(2)**(power - 4)
    else:
        spelling = f"{digits // 100}.{digits % 100:02}{random.choice('eE')}{power * 3 // 10:+}"
        value = Fraction(spelling)
    return f"{kind} {sign}{spelling}", sign == "-", rounded(value, exponent_bits, precision)


def check_floats():
    cases = [make(kind) for kind in FORMATS for make in (random_bits, random_spelled) for _ in range(250)]
    tie = "1.00000000000000011102230246251565404236316680908203125"
    cases += [("double " + tie, False, 1), (f"double {tie}{'0' * 13000}1", False, 1 + Fraction(2)**-52),
              ("double 1.0e23", False, Fraction(1e23)), ("double -1.0e" + "9" * 30, True, None),
              ("half 1.0e-" + "9" * 30, False, 0), ("float 0x1.p" + "9" * 30, False, None),
              ("float +inf", False, None), ("half -inf", True, None), ("double -qnan", True, "NaN"),
              ("double +snan(0x5)", False, "NaN"), ("half 0x3FF8000000000000", False, Fraction(3, 2))]
    for (literal, *wanted), text in zip(cases, printed([case[0] for case in cases])):
        check_float(literal, text, *wanted)


def check_double_pairs():
    pairs = [(1.5, 0.0), (1.0, 2.0**-70), (-3.0, 2.0**-60), (1.0, -2.0**-300), (2.0**-1074, 0.0), (1e300, 1e280)]
    literals = ["ppc_fp128 0xM" + struct.pack(">dd", *pair).hex() for pair in pairs]
    for (high, low), text in zip(pairs, printed(literals)):
        assert (float(text), float(Fraction(text) - Fraction(high))) == (high, low) or (
            abs(Fraction(text) - Fraction(high) - Fraction(low)) <= abs(Fraction(high)) / 2**106), text


def random_integer(width):
    value = random.choice([0, 1, -1, 2**(width - 1), -2**(width - 1), 2**width - 1, 2**63, 2**64 - 1, -2**64,
                           random.getrandbits(width), -random.getrandbits(width + 9)])
    form = random.choice(["", "", "u0x", "s0x"]) if value > 0 else ""
    spelling = f"{form}{value:X}" if form else str(value)
    return f"i{width} {spelling}", width, (value - 2**value.bit_length() * (form == "s0x")) % 2**width


def check_integers():
    cases = [random_integer(width) for width in (1, 2, 8, 31, 32, 63, 64, 65, 96, 128, 257, 20000) for _ in range(40)]
    literals = [case[0] for case in cases]
    for (literal, width, value), unsigned, signed in zip(cases, printed(literals), printed(literals, "--signed")):
        assert unsigned == str(value), (literal, unsigned)
        assert signed == str(value - 2**width * (width > 1 and value >= 2**(width - 1))), (literal, signed)


check_floats()
check_double_pairs()
check_integers()
