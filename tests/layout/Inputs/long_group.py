"""Many functions share one long attribute group. A pass takes about as long as reading the module does."""
import os
import subprocess

COUNT = 20000


def seconds(module, *options):
    before = os.times().children_user
    output = subprocess.check_output(["irtx", *options], input=module, text=True, timeout=60)
    assert len(output) < 3 * len(module)
    return os.times().children_user - before


group = 'attributes #0 = { "target-cpu"="x" ' + " ".join(f'"k{i}"="v"' for i in range(COUNT)) + " }"
for own in "", '"own"="{}"':
    module = 'target triple = "armv7a-unknown-linux-gnueabihf"\n' + "".join(
        f"define void @f{i}() #0 {own.format(i)} {{\ncall void @f{i}() #0\nret void\n}}\n"
        for i in range(COUNT)) + group
    limit = 5 * seconds(module) + 0.3
    for name in "retarget<i686-linux-gnu>", "flatten-gep":
        assert seconds(module, f"-passes={name}") < limit, (name, own)
