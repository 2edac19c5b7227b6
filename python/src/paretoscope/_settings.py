"""This file is written from the table of settings, by `npx vitest run src/python -u`."""

from collections.abc import Mapping
from typing import Literal, TypedDict


class Settings(TypedDict, total=False):
    """The search's settings, which are keyword arguments of `optimize` and `Session`."""

    proposer: Literal["builtin", "hybrid", "model", "random"] | None
    """who proposes; naming a model makes it hybrid in a new run"""
    seed: int | None
    """the same random seed gives the same run"""
    population: int | None
    """valid candidates wanted from each generation"""
    generations: int | None
    """generations in all; unlimited in a new run that has a budget"""
    concurrency: int | None
    """evaluations in flight"""
    min_batch: int | None
    """the fewest candidates in a round of builtin or hybrid; the population grows to hold them"""
    batch_size: int | None
    """candidates asked for at once, from a model or to be measured by hand"""
    repair_rounds: int | None
    """further calls in a generation"""
    failure_examples: int | None
    """failures shown for the constraint guide"""
    asynchronous: bool | None
    """propose while slow evaluations go on; the same random seed may then give another run"""
    early_stopping: bool | None
    """stop an evaluation in steps that is unlikely to reach the front"""
    check_noise: bool | None
    """measure one candidate twice to find noise, also by hand or where nothing else needs to know"""
    confirmation_pairs: int | None
    """fresh measurements each of the best and the seed at the end of a noisy run; fewer than 3 turn that off"""
    failure_insights: bool | None
    """diagnose failures"""
    constraint_guide: bool | None
    """write the constraint guide"""
    performance_insights: bool | None
    """write performance insights"""
    budget: int | None
    """the most evaluations"""
    max_cost_usd: float | None
    """the most dollars; needs the model's price"""
    max_tokens: int | None
    """the most input and output tokens together"""
    max_seconds: float | None
    """the most seconds spent running"""
    targets: Mapping[str, float] | None
    """stop once a candidate is this good in every objective that is given a target"""
    patience: int | None
    """stop after this many evaluations without a new member of the front"""
    stop_on_failure: bool | None
    """pause when an evaluation fails"""
    effort: Literal["low", "medium", "high"] | None
    """how much the model thinks"""
    call_concurrency: int | None
    """calls in flight, in a search that makes several at once"""
    temperature: float | None
    """the model's sampling temperature"""
    max_output_tokens: int | None
    """the output cap of each call"""
    price: Mapping[str, float] | None
    """the model's price, in dollars for a million tokens"""
    cached_share: float | None
    """the share of the input price that a cached token costs"""


class PromptSettings(TypedDict, total=False):
    """The further settings of a prompt problem."""

    minibatch: int | None
    """training rows in a reflection"""
    merges: int | None
    """the most merges that are accepted"""
    selector: Literal["pareto", "best", "epsilon-greedy"] | None
    """how a parent is picked"""
    frontier: Literal["rows", "objectives", "both"] | None
    """what a parent must lead in"""
    rewrite: Literal["one", "all"] | None
    """components rewritten in one iteration"""
    lookahead: bool | None
    """breed from an accepted child before it is validated"""
    keep_prompts: bool | None
    """log each reflection prompt's text, and not only its hash"""
    task_effort: Literal["low", "medium", "high"] | None
    """how much the task model thinks"""
    task_price: Mapping[str, float] | None
