import re

import pytest

from singleworld.core.patterns import regex


def test_a_pattern_keeps_its_flags():
    word = regex("a.b", re.IGNORECASE | re.DOTALL)
    assert word.findall("A\nB, ab, a-b") == ["A\nB", "a-b"]
    assert word.sub("x", "A\nB!") == "x!"


def test_a_pattern_is_compiled_only_when_it_is_used():
    unclosed = regex("(")
    assert unclosed.pattern == "("
    with pytest.raises(re.error):
        unclosed.match("")
