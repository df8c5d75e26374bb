"""What `tests.forking` does once, so that no forked process has to."""

import gc
from importlib import import_module
from pkgutil import walk_packages

import singleworld.cli.server
import singleworld.store.migrating
from singleworld.application.service import Service
from singleworld.core.settings import Settings
from singleworld.server import build_app
from tests.compiled import share_routes_and_templates

for module in walk_packages(singleworld.formats.__path__, "singleworld.formats."):
    import_module(module.name)
# For questions with data. pyarrow imports pandas where it is installed.
for name in "pandas", "pyarrow.compute", "pyarrow.csv", "scipy.interpolate", "scipy.optimize":
    import_module(name)
share_routes_and_templates()
templates = build_app(Service(Settings())).jinja_env
for name in templates.list_templates():
    templates.get_template(name)
gc.freeze()
