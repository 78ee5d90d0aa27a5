"""What goes from the GM's process to the server's."""

import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hexdesk.bundled import CAMPAIGNS
from hexdesk.files.campaign.load import load
from hexdesk.live.record_patch import patched, record_patch
from hexdesk.play.players_feed import PlayersFeed, ScreenContent
from tests.benchmarks import worlds
from tests.benchmarks.players import marching
from tests.live.test_secrets import one_map, three_maps
from tests.players.campaigns import SECRET
from tests.players.test_players_view import SEEDS, SYSTEMS


def content_of(campaign):
    feed = PlayersFeed()
    feed.set_campaign(campaign, CAMPAIGNS)
    return feed.content


def sent(old, new):
    return pickle.dumps(record_patch(old, new))


@settings(max_examples=8)
@given(st.lists(st.tuples(st.sampled_from([one_map, three_maps]), SEEDS, SYSTEMS, st.booleans()), max_size=3))
def test_the_other_process_ends_up_with_the_same_content_and_no_secret(choices):
    ours = theirs = ScreenContent()
    for pair, *arguments in choices:
        content = content_of(pair(*arguments)[1])
        message = sent(ours, content)
        ours, theirs = content, patched(theirs, pickle.loads(message))
        assert theirs == ours and type(theirs) is ScreenContent and SECRET.encode() not in message


@pytest.mark.parametrize("file", sorted(CAMPAIGNS.glob("*.json")), ids=lambda file: file.name)
def test_each_sample_can_be_sent(file):
    content = content_of(load(file).campaign)
    assert patched(ScreenContent(), pickle.loads(sent(ScreenContent(), content))) == content


def test_a_step_is_small_and_leaves_the_rest_the_same_objects():
    campaign = worlds.campaign(100, 1)
    before, after = content_of(campaign), content_of(next(marching(campaign)))
    theirs = pickle.loads(pickle.dumps(before))
    message = sent(before, after)
    assert len(message) < len(pickle.dumps(after)) / 20
    result = patched(theirs, pickle.loads(message))
    assert result == after and result.view.parties[0].journal is theirs.view.parties[0].journal
