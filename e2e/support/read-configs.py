"""Reads each [kind, text] on standard input with that kind's own reader, and prints what each holds."""

import configparser
import json
import sys

import yaml

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib


def read_python(text):
    names = {}
    exec(text, {}, names)
    return names


def read_ini(text):
    parser = configparser.ConfigParser()
    parser.read_string(text)
    return dict(parser["main"])


READERS = {"yaml": yaml.safe_load, "json": json.loads, "toml": tomllib.loads, "python": read_python, "ini": read_ini}


def read(kind, text):
    try:
        return READERS[kind](text)
    except Exception as error:
        return repr(error)


print(json.dumps([read(*case) for case in json.load(sys.stdin.buffer)], default=repr))
