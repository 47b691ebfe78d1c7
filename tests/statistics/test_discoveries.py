import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.stats import false_discovery_control

from ontolink.statistics.discoveries import q_values


@given(st.lists(st.floats(0, 1) | st.just(0.01), max_size=30))
def test_q_values_agree_with_scipy(p):
    assert q_values(np.array(p)) == approx(false_discovery_control(np.array(p)))
