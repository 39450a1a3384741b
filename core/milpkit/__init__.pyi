import milpkit_plugins.commands.api.catalogue as _catalogue
import milpkit_plugins.commands.api.comparison as _comparison
import milpkit_plugins.commands.api.generation as _generation
import milpkit_plugins.commands.api.inspection as _inspection
import milpkit_plugins.commands.api.rerun as _rerun
import milpkit_plugins.commands.api.retrieval as _retrieval
import milpkit_plugins.commands.api.solving as _solving
import milpkit_plugins.commands.api.streaming as _streaming
import milpkit_plugins.libraries.finding as _finding
import milpkit_plugins.solvers.points as _points
import milpkit_plugins.structure.archives as _archives
import milpkit_plugins.structure.constraint_classes as _constraint_classes
import milpkit_plugins.structure.embedding as _embedding
import milpkit_plugins.structure.signatures as _signatures
import milpkit_plugins.structure.statistics as _statistics

from .console import progress as progress
from .errors import MilpkitError as MilpkitError
from .errors import ReadError as ReadError
from .extension.feasibility import find_point as find_point
from .extension.hooks import Adapter as Adapter
from .extension.hooks import Command as Command
from .extension.hooks import Format as Format
from .extension.hooks import Option as Option
from .extension.hooks import Plugin as Plugin
from .extension.hooks import hookimpl as hookimpl
from .extension.planning import Claim as Claim
from .extension.planning import Inspector as Inspector
from .extension.planning import Plan as Plan
from .extension.planning import Planner as Planner
from .extension.planning import PlanRequest as PlanRequest
from .extension.protocols import Embedder as Embedder
from .extension.protocols import Library as Library
from .extension.protocols import Metric as Metric
from .extension.protocols import Solver as Solver
from .extension.protocols import TailoringLibrary as TailoringLibrary
from .extension.protocols import tailored_by as tailored_by
from .extension.registry import plugins as plugins
from .extension.registry import register as register
from .extension.solving import Relaxation as Relaxation
from .extension.solving import SolveResult as SolveResult
from .extension.solving import SolverSpace as SolverSpace
from .extension.solving import SolveSettings as SolveSettings
from .extension.toolkit import Toolkit as Toolkit
from .extension.tuning import Goal as Goal
from .extension.tuning import Trial as Trial
from .extension.tuning import Tuner as Tuner
from .io import FileFormat as FileFormat
from .io import ReadOptions as ReadOptions
from .io import Target as Target
from .io import Targets as Targets
from .io import Written as Written
from .io import load_targets as load_targets
from .io import read as read
from .io import render as render
from .io import to_bytes as to_bytes
from .io import write as write
from .io.archives import archive_bytes as archive_bytes
from .io.archives import from_arrays as from_arrays
from .io.archives import open_archive as open_archive
from .io.archives import to_arrays as to_arrays
from .io.files import format_of as format_of
from .io.model_file import LineError as LineError
from .io.model_file import ModelFile as ModelFile
from .io.targets import target_batches as target_batches
from .io.text import decoded as decoded
from .model.builder import Model as Model
from .model.expressions import Expression as Expression
from .model.expressions import concatenate as concatenate
from .model.formulations import Formulation as Formulation
from .model.formulations import formulation as formulation
from .model.formulations import formulations_in as formulations_in
from .model.helpers import helpers_key as helpers_key
from .model.instance import Instance as Instance
from .model.parameters import Parameter as Parameter
from .model.parameters import Values as Values
from .model.parameters import choice as choice
from .model.parameters import data as data
from .model.parameters import option as option
from .model.parameters import size as size
from .runs.difficulty import Difficulty as Difficulty
from .runs.execute import execute as execute
from .runs.folder import Run as Run
from .runs.folder import RunFolder as RunFolder
from .runs.job import Choice as Choice
from .runs.job import Job as Job
from .runs.job import Output as Output
from .runs.job import Resources as Resources
from .runs.masking import hashed as hashed
from .runs.outcome import Tuned as Tuned
from .runs.planning import held_by as held_by
from .runs.planning import plan as plan
from .runs.planning import rescale as rescale
from .runs.records import Folder as Folder
from .runs.records import Log as Log
from .runs.resuming import plan_for as plan_for
from .runs.streaming import instances_of as instances_of
from .runs.streaming import prepared as prepared
from .storage import atomic_write as atomic_write
from .storage import cache_folder as cache_folder
from .workers import Failure as Failure
from .workers import Workers as Workers
from .workers.capping import GuardedSolver as GuardedSolver
from .workers.capping import allowance as allowance
from .workers.capping import hard_limits as hard_limits
from .workers.capping import solve_capped as solve_capped
from .workers.child import TaskLimits as TaskLimits
from .workers.child import WorkerProcess as WorkerProcess
from .workers.pool import Executor as Executor

# For type checkers alone: at run time, these come through the command hook.
library = _catalogue.library
library_check = _catalogue.library_check
library_index = _catalogue.library_index
library_show = _catalogue.library_show
compare = _comparison.compare
embed = _comparison.embed
generate = _generation.generate
tune = _generation.tune
graph = _inspection.graph
inspect = _inspection.inspect
Match = _retrieval.Match
Retrieval = _retrieval.Retrieval
retrieve = _retrieval.retrieve
solve = _solving.solve
stream = _streaming.stream
to_model = _solving.to_model
run_script = _rerun.run_script
CONSTRAINT_CLASSES = _constraint_classes.CONSTRAINT_CLASSES
class_counts = _constraint_classes.class_counts
constraint_classes = _constraint_classes.constraint_classes
row_classes = _constraint_classes.row_classes
Signature = _signatures.Signature
row_codes = _signatures.row_codes
signature = _signatures.signature
variable_types = _signatures.variable_types
STATISTICS = _statistics.STATISTICS
quick_statistics = _statistics.quick_statistics
stat_likeness = _statistics.stat_likeness
statistics_of = _statistics.statistics_of
unit_vectors = _embedding.unit_vectors
graph_archive = _archives.graph_archive
solution_archive = _archives.solution_archive
find_formulation = _finding.find_formulation
obvious_point = _points.obvious_point

__version__: str

def __getattr__(name: str): ...  # type: ignore[no-untyped-def]
