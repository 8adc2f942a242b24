"""Writes a module with the integers on either side of each edge at which the lexer or the parser takes another way."""
EDGES = 0, 128, 256, 10**8, 10**9, 2**31, 2**32, 10**10, 2**63
numbers = [f"{sign}{edge + step}" for edge in EDGES for step in (-1, 0, 1) for sign in ("", "-") if edge + step >= 0]
numbers += ["000000007", "-0000000007", "00000000007"]
for width in 1, 8, 16, 32, 64:
    operands = [f"i{width} {number}" for number in numbers]
    print(f"@all{width} = global [{len(operands)} x i{width}] [{', '.join(operands)}]")
    for index, operand in enumerate(operands):
        print(f"@one{width}.{index} = global {operand}, align 1")
print("declare void @f(i32 range(i32 -2147483647, -1), i64 range(i64 1000000000, 2000000000))")
