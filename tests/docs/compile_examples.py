"""Usage: compile_examples.py c|c++ COMPILER [FLAG]... Compiles each C example of the README and the guides, as the body
of a function. What an example takes for granted is declared in examples.h."""

import re
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
FLAGS = ["-Wall", "-Wextra", "-pedantic", "-Werror", "-O2", "-S", "-o", "-", f"-I{ROOT / 'include'}"]
STANDARDS = {"c": "c11", "c++": "c++20"}


def examples():
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]:
        text = page.read_text()
        for block in re.finditer(r"^```c\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
            yield page, text.count("\n", 0, block.start(1)) + 1, block[1]


def as_program(page, line, example):
    """The example's own includes come first as well, where their guards then empty them in the function."""
    includes = "".join(re.findall(r"^#include .*\n", example, re.MULTILINE))
    return f'{includes}#include "{HERE}/examples.h"\nvoid example(void)\n{{\n#line {line} "{page}"\n{example}}}\n'


def main(language, compiler):
    """They are optimized, since only then does GCC see a pointer that outlives its temporary."""
    command = [*compiler, *FLAGS, f"-std={STANDARDS[language]}", f"-x{language}", "-"]
    results = [subprocess.run(command, input=as_program(*example), stdout=subprocess.DEVNULL, text=True)
               for example in examples()]
    failures = sum(result.returncode != 0 for result in results)
    print(f"{len(results) - failures} of {len(results)} examples compile")
    sys.exit(failures != 0 or not results)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
