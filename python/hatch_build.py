"""Puts the built engine, the page and the licence into the wheel."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PARTS = {
    "dist/python": "paretoscope/_bundle/engine",
    "dist/page": "paretoscope/_bundle/page",
    # The engine loads this package as it is installed, for proxies and for calls that take long.
    "node_modules/undici": "paretoscope/_bundle/node_modules/undici",
    "LICENSE": "paretoscope/LICENSE",
}


class BundleEngine(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        checkout = Path(self.root).parent
        for source, target in PARTS.items():
            if not (checkout / source).exists():
                raise RuntimeError(f'{source} is missing. Run "npm install" in {checkout}, which builds it.')
            build_data["force_include"][str(checkout / source)] = target
