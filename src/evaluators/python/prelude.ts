import { LIMITS } from '../../base/limits';
import { RESULT_TOO_LARGE, TEXT_LIMITS } from '../result';
import { FUNCTION_NAMES, MARK, STACK_OVERFLOW } from '../sandbox/protocol';

/** Runs once in each interpreter. `perform` takes a request as JSON, and gives its answer as JSON. */
export const PRELUDE = String.raw`
import importlib.util, inspect, json, math, numbers, random, sys, traceback

FILE = 'evaluator.py'
MARK = ${JSON.stringify(MARK)}
scope = {}
modules = {}


class Printer:
    """Passes on what is printed at once, so that a script that hangs still shows how far it got."""

    encoding = 'utf-8'

    def __init__(self):
        self.room = ${TEXT_LIMITS.output + 1}

    def write(self, text):
        if self.room > 0 and text:
            show(json.dumps(text[: self.room]))
            self.room -= len(text)
        return len(text)

    def flush(self):
        pass

    def isatty(self):
        return False


class Importer:
    """Lets the script import a candidate's files, each by its name without folders and extension."""

    def find_spec(self, name, path=None, target=None):
        return importlib.util.spec_from_loader(name, self) if name in modules else None

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        exec(modules[module.__name__], module.__dict__)


sys.meta_path.insert(0, Importer())


def plain(value, depth=0):
    if depth > ${LIMITS.nesting}:
        raise Exception('the result nests deeper than the limit of ${LIMITS.nesting} levels')
    if value is None or isinstance(value, (bool, str, int)):
        return value
    if isinstance(value, numbers.Number) and not isinstance(value, complex):
        value = float(value)
        return value if math.isfinite(value) else MARK + json.dumps(value)
    if isinstance(value, dict):
        return {str(key): plain(item, depth + 1) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [plain(item, depth + 1) for item in value]
    return MARK + type(value).__name__


class Job:
    def report(self, step, values):
        send(json.dumps(plain([step, values])))


def explain(error):
    if isinstance(error, RecursionError):
        return '${STACK_OVERFLOW}'
    if isinstance(error, SystemExit):
        return f'called exit({error.code!r})'
    # Only a candidate's files have names that begin with "./".
    places = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    is_syntax = isinstance(error, SyntaxError)
    places += [(error.filename or '', error.lineno)] if is_syntax else []
    frames = [f'{file[2:]}, line {line}' for file, line in reversed(places) if file.startswith('./')]
    if frames:
        return f'{type(error).__name__}: {error.msg if is_syntax else error} ({"; called from ".join(frames[:5])})'
    if type(error) in (Exception, RuntimeError) and str(error).strip():
        return str(error)
    lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == FILE]
    message = str(error)
    if isinstance(error, SyntaxError) and error.filename == FILE:
        lines, message = [error.lineno], error.msg
    if isinstance(error, ModuleNotFoundError):
        name = (error.name or message).split()[0]
        message = f'there is no module {name}. Python here has the standard library; for packages, use a command'
    cause = f'{type(error).__name__}: {message}' if message.strip() else type(error).__name__
    return f'{cause} (line {lines[-1]})' if lines else cause


def load(script, seed, files):
    for name in modules:
        sys.modules.pop(name, None)
    modules.clear()
    for file, text in [(one['file'], one['text']) for one in files if one['file'].endswith('.py')]:
        modules[file.split('/')[-1][:-3]] = compile(text, './' + file, 'exec')
    scope.clear()
    scope['__name__'] = 'evaluator'
    sys.stdout = sys.stderr = Printer()
    random.seed(seed)
    exec(compile(script, FILE, 'exec'), scope)
    return [name for name in ${JSON.stringify(FUNCTION_NAMES)} if callable(scope.get(name))]


def taken_by(function, values):
    """As in JavaScript, a function may leave out the last arguments."""
    kinds = [parameter.kind for parameter in inspect.signature(function).parameters.values()]
    if inspect.Parameter.VAR_POSITIONAL in kinds:
        return values
    return values[: max(1, sum(kind <= inspect.Parameter.POSITIONAL_OR_KEYWORD for kind in kinds))]


async def perform(request):
    request = json.loads(request)
    try:
        if request['type'] == 'load':
            value = load(request['script'], request['seed'], request.get('modules', []))
        else:
            function = scope[request['name']]
            values = json.loads(request['json']) + ([Job()] if request.get('withJob') else [])
            value = function(*taken_by(function, values))
            if inspect.isawaitable(value):
                value = await value
        text = '' if value is None else json.dumps(plain(value))
        if len(text) > ${LIMITS.replyBytes}:
            raise Exception('${RESULT_TOO_LARGE}')
        return json.dumps({'type': 'returned', 'json': text})
    except MemoryError:
        return ''
    except BaseException as error:
        return json.dumps({'type': 'threw', 'message': explain(error)[:${TEXT_LIMITS.message + 1}]})
`;
