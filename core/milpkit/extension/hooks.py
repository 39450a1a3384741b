"""The whole hook surface: one registration hook per kind, each returning light records."""

# pluggy reads only the signature of a hook, and never calls it.
# mypy: disable-error-code="empty-body"
from collections.abc import Iterable
from dataclasses import dataclass

import pluggy

hookspec = pluggy.HookspecMarker("milpkit")
hookimpl = pluggy.HookimplMarker("milpkit")


@dataclass(frozen=True)
class Option:
    """A plugin's setting, given as `-O KIND.NAME=VALUE`. Its type is the default's."""

    name: str
    default: bool | int | float | str
    help: str = ""


@dataclass(frozen=True)
class Plugin:
    """`factory` is `"module:attribute"`, imported only when the plugin is chosen.

    It is called with each option, and each kind in `uses` ("solver", "embedder"), as a keyword.
    """

    name: str
    summary: str
    factory: str
    options: tuple[Option, ...] = ()
    uses: tuple[str, ...] = ()


@dataclass(frozen=True)
class Command:
    """`factory` names a click command. `function` names what `milpkit.NAME` calls in Python.

    Each `"module:attribute"` in `exports` becomes `milpkit.ATTRIBUTE` too.
    """

    name: str
    summary: str
    factory: str
    function: str | None = None
    exports: tuple[str, ...] = ()


@dataclass(frozen=True)
class Format:
    """`factory` is called with no arguments for a file whose name has one of the lower-case `suffixes`.

    Generated files get the first of them.
    """

    name: str
    summary: str
    factory: str
    suffixes: tuple[str, ...]


@dataclass(frozen=True)
class Adapter:
    """`factory(model, options)` gives the Instance of a tool's live model, and leaves the model unchanged.

    `model` is the class of such models, as `"module:attribute"`. Its module is never imported for the test.
    """

    name: str
    summary: str
    factory: str
    model: str


@hookspec
def milpkit_embedders() -> Iterable[Plugin]:
    """Embedders turn an instance into a vector.

    @milpkit.hookimpl
    def milpkit_embedders():
        return [milpkit.Plugin("example", "Degree histograms", "my_package.embedder:Example")]
    """


@hookspec
def milpkit_metrics() -> Iterable[Plugin]:
    """Metrics score how alike two groups of instances are."""


@hookspec
def milpkit_libraries() -> Iterable[Plugin]:
    """Libraries offer formulations."""


@hookspec
def milpkit_solvers() -> Iterable[Plugin]:
    """Solvers solve an instance or its relaxation."""


@hookspec
def milpkit_tuners() -> Iterable[Plugin]:
    """Tuners propose parameters and hear how hard they turned out."""


@hookspec
def milpkit_planners() -> Iterable[Plugin]:
    """Planners choose a formulation and its parameters for the targets."""


@hookspec
def milpkit_executors() -> Iterable[Plugin]:
    """Executors run tasks in worker processes, here or elsewhere."""


@hookspec
def milpkit_formats() -> Iterable[Format]:
    """Formats read and write model files."""


@hookspec
def milpkit_adapters() -> Iterable[Adapter]:
    """Adapters read the live models of modelling tools and solvers."""


@hookspec
def milpkit_commands() -> Iterable[Command]:
    """Commands join the command line."""
