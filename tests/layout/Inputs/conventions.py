"""Every calling convention, retargeted to every architecture, is one that llc compiles."""
import re
import subprocess
import sys

table = open(sys.argv[1]).read()
names = re.findall(r"^CONVENTION\((\w+),.*, (?:NOW|2[2-9])\)", table, re.M)
# These are for interrupts and GPUs, or need a particular signature.
names = [name for name in names if not re.search("intr|signal|amdgpu|_kernel|cfguard|anyreg|vls", name)] + ["cc 11"]
assert len(names) > 30
module = "".join(
    f"declare {name} void @g{i}(i32)\ndefine void @f{i}() {{\ncall {name} void @g{i}(i32 1)\nret void\n}}\n"
    for i, name in enumerate(names))
for source, target, own in [("aarch64-linux-gnu", "x86_64-linux-gnu", "x86_regcallcc"),
                            ("x86_64-linux-gnu", "aarch64-linux-gnu", "aarch64_vector_pcs"),
                            ("armv7-linux-gnueabi", "i686-linux-gnu", "x86_fastcallcc"),
                            ("i686-linux-gnu", "armv7-linux-gnueabi", "arm_aapcs_vfpcc")]:
    result = subprocess.check_output(["irtx", f"-mtriple={source}", f"-passes=retarget<{target}>"],
                                     input=module, text=True)
    assert result.count(own) == 2 and result.count("fastcc") == 2, (target, result)
    subprocess.run(["llc-22", "-o", "/dev/null"], input=result, text=True, check=True)
