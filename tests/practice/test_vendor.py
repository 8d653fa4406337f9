import os
import shutil

import pytest
from harness import NODE_MODULES, hosted
from practice.lab import NUMPY, vendor
from repin import pin_libraries

from coursegen.model.runtime import pins

pytestmark = pytest.mark.npm


def wheels(site):
    return [path.name for path in (site.root / "vendor").rglob("*.whl")]


def test_the_pins_are_those_of_the_locked_packages():
    assert pin_libraries(NODE_MODULES) == pins().libraries


def test_only_needed_wheels_are_kept_and_missing_ones_are_named(site, wheelhouse):
    site.lesson("en/a.md", "```python run\nimport pandas, no_such_module\n```")
    done = vendor(site, wheelhouse)
    assert done.returncode == 0 and wheels(site) == [pins().pypi_wheels["numpy"].file_name]
    assert "a.md:4: warning[wheel-missing] Code here needs pandas, python-dateutil" in done.stdout
    assert "warning[no-such-package] Pyodide has no package for 'no_such_module'" in done.stdout
    assert site.run("vendor", "--offline", "--strict").returncode == 1
    site.lesson("en/a.md")
    assert site.run("vendor", "--offline", "--strict").returncode == 0 and wheels(site) == []
    site.lesson("en/a.md", "```python run\ndef later():\n    import numpy\n```")
    assert "warning[wheel-missing] Code here needs numpy." in site.run("check", "--run").stdout


def test_what_pandas_imports_to_plot_is_wanted_too(site):
    site.lesson("en/a.md", "```python run\nimport pandas as pd\npd.Series([1]).plot()\n```")
    site.lesson("en/b.md", "```python run\nimport pandas as pd\nprint('plot')\n```")
    warnings = vendor(site).stdout.splitlines()
    assert [
        line.partition(":")[0] for line in warnings if " matplotlib," in line and ".md" in line
    ] == ["courses/c/en/a.md"]


def test_from_a_distribution_a_mirror_and_pip(site, wheelhouse, tmp_path):
    site.lesson("en/a.md", exercise=NUMPY)
    for library, pin in pins().libraries.items():
        if library != "python":
            link = tmp_path / "mirror" / pin.cdn_folder
            link.parent.mkdir(parents=True, exist_ok=True)
            link.symlink_to(NODE_MODULES / pin.package)
    environment = os.environ | {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(wheelhouse)}
    with hosted(tmp_path / "mirror") as url:
        done = site.run(
            "vendor", "--strict", "--from", NODE_MODULES / "pyodide", "--cdn", url, env=environment
        )
    assert done.returncode == 0 and len(wheels(site)) == 1, done.stderr


def test_a_file_with_another_hash_is_refused_by_vendor_and_by_build(site, tmp_path):
    site.lesson("en/a.md")
    shutil.copytree(NODE_MODULES / "pyodide", tmp_path / "other")
    (tmp_path / "other" / "pyodide.mjs").write_text("changed")
    done = site.run("vendor", "--offline", "--from", tmp_path / "other")
    assert (
        done.returncode == 2
        and "pinned hash" in done.stderr
        and not (site.root / "vendor").exists()
    )
    vendor(site)
    name = f"vendor/{pins().libraries['python'].folder}pyodide.mjs"
    site.write(name, "changed")
    assert [(item.path, item.code) for item in site.problems()] == [(name, "vendor")]
    assert vendor(site).returncode == 0 and site.problems() == []


def test_someone_elses_vendor_folder_is_left_alone(site):
    site.lesson("en/a.md")
    own = site.write("vendor/autoload.php", "mine")
    assert vendor(site).returncode == 2 and list(own.parent.iterdir()) == [own]
    assert site.problems() == [] and not (site.output / "-" / "vendor").exists()
