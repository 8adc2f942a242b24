"""stress.py VERSION SEEDS"""
import sys

import same_module

version, seeds = sys.argv[1], int(sys.argv[2])
for seed in range(seeds):
    text = same_module.output_of([f"llvm-stress-{version}", f"-seed={seed}", "-size=300"], b"")
    same_module.check(version, text, f"seed {seed}")
print(f"{seeds} seeds came back the same")
