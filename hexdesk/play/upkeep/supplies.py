"""Rations, water and feed: using them, finding them and sharing them out."""

from collections.abc import Collection, Mapping
from fractions import Fraction

from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.model.campaign import Campaign
from hexdesk.model.fresh_water import beside_fresh_water
from hexdesk.model.party import Party
from hexdesk.model.supplies import MAX_SUPPLY, Supplies
from hexdesk.model.supply_levels import SupplyLevel, mounts_of, stocks_of, supply_levels
from hexdesk.numbers import count_text, percent_text
from hexdesk.play.gm_overrides import add_journal_line
from hexdesk.play.party_plan import true_position
from hexdesk.play.round import Round
from hexdesk.play.upkeep.context import UpkeepContext, in_settlement, random_from, terrain_under
from hexdesk.rules.core.travel_state import TravelState
from hexdesk.rules.dice import notation
from hexdesk.rules.registry import rulebook_of
from hexdesk.wording import join_words


def consume(context: UpkeepContext) -> None:
    """Uses up one night's supplies, and reports any shortage."""
    if not _is_in_link(context.party):
        _refill_water(context)
    campaign, party = context.campaign, context.party
    if not (needed := _needed_tonight(campaign, party)):
        return
    used = {level.kind: min(level.stock, level.daily) for level in needed}
    left = {level.kind: level.stock - used[level.kind] for level in needed}
    context.party = replace(party, supplies=_with_stocks(party.supplies, left))
    if any(used.values()):
        context.note(party.day - 1, f"Used {_amounts_text({kind: n for kind, n in used.items() if n})}.")
    for level in needed:
        if level.stock < level.daily:
            context.note(
                party.day - 1, _shortage_text(campaign, party, level), kind="shortage", about=level.kind
            )
    if gone := [level.kind for level in needed if 0 < level.stock <= level.daily]:
        context.stop(f"The party has run out of {join_words(gone)}.", campaign.rules.stop_at_shortage)


def lacking_tonight(campaign: Campaign, party: Party) -> dict[str, int]:
    """What the night's meal will lack, by supply."""
    return {level.kind: max(level.daily - level.stock, 0) for level in _needed_tonight(campaign, party)}


def _needed_tonight(campaign: Campaign, party: Party) -> list[SupplyLevel]:
    """The supplies that the night draws on: none in a settlement, and no water beside some."""
    needed = [level for level in supply_levels(campaign, party) if level.daily]
    if not needed or _is_in_link(party):
        return needed
    if in_settlement(campaign, party):
        return []
    at = true_position(party)
    return [level for level in needed if level.kind != "water" or not beside_fresh_water(campaign, party, at)]


def _is_in_link(party: Party) -> bool:
    """Whether it is part of the way through a link, and has not given that up."""
    means_to_pass = any(move.do == "link" for move in party.plan)
    return bool(party.link_progress and party.link_progress.paid and means_to_pass)


def _refill_water(context: UpkeepContext) -> None:
    """Refills the water if the camp is beside some."""
    party, supplies = context.party, context.party.supplies
    if supplies is None or supplies.water is None:
        return
    full, beside_water = (
        supplies.full_water,
        beside_fresh_water(context.campaign, party, true_position(party)),
    )
    water = full if beside_water else supplies.water
    context.party = replace(party, supplies=replace(supplies, water=water, max_water=full))
    if water > supplies.water:
        context.note(party.day - 1, f"Refilled the water, to {water}.")


def forage_dice(campaign: Campaign, party: Party) -> dict[str, str]:
    """The formula for each supply that the party counts. Refused if it cannot forage now."""
    if not (stocks := stocks_of(party.supplies)):
        raise Refused(f"{party.name} counts no supplies. Resupply it first.")
    state = Round(campaign, party).state
    cost, left = _forage_cost(state), state.day_budget().left
    if cost > left:
        raise Refused(
            f"Foraging takes {state.cost_text(cost)}, and the party has {state.cost_text(left)} left today."
        )
    return {kind: getattr(campaign.provisioning, f"forage_{kind}") for kind in stocks}


def _forage_cost(state: TravelState) -> Fraction:
    whole_day = Fraction(
        state.budget_for_days(3, state.using) - state.budget_for_days(2, state.using)
    ).limit_denominator(1000)
    return whole_day * state.campaign.provisioning.forage_percent / 100


def forage(campaign: Campaign, party: Party, typed: Mapping[str, int] = {}) -> tuple[Campaign, str]:
    """Spends part of the day foraging, and also returns a message that says what was found.

    `typed` is what real dice showed, by supply; the app rolls the others.
    """
    formulas, stocks = forage_dice(campaign, party), stocks_of(party.supplies)
    play_round, terrain = Round(campaign, party), terrain_under(campaign, party)
    cost = _forage_cost(play_round.state)
    play_round.state.spend(cost)
    random = random_from(play_round.dice)
    barren = any(id in campaign.provisioning.barren for id in terrain.lineage)
    rolled = {kind: max(typed.get(kind, notation.roll(dice, random)), 0) for kind, dice in formulas.items()}
    found = {kind: total // 2 if barren else total for kind, total in rolled.items()}
    message = f"Foraged for {play_round.state.cost_text(cost)}, and found {_amounts_text(found)}."
    rolls = "; ".join(f"{kind} {formulas[kind]}: {total}" for kind, total in rolled.items())
    if barren:
        rolls += "; halved in barren land"
    play_round.dice.note(message, f"Rolled {rolls}.", kind="foraging")
    supplies = _with_stocks(party.supplies, {kind: stocks[kind] + found[kind] for kind in stocks})
    return play_round.close(order=None, supplies=supplies)[0], message


def resupply(campaign: Campaign, party: Party, supplies: Supplies) -> Campaign:
    """Sets what the party carries. Once play has begun, that goes in the journal."""
    stocks = stocks_of(supplies)
    if (supplies if stocks else None) == party.supplies:
        return campaign
    same_stocks = stocks == stocks_of(party.supplies)
    party = replace(party, supplies=supplies if stocks else None)
    if same_stocks or not party.journal:
        return campaign.with_party(party)
    return add_journal_line(
        campaign, party, f"Supplies are now {_amounts_text(stocks) or 'not counted'}.", kind="upkeep"
    )


def topped_up(campaign: Campaign, party: Party, days: int) -> Supplies:
    """The supplies that the party counts, or else all that it needs, with enough for these days."""
    supplies, all_empty = party.supplies, replace(party, supplies=Supplies(rations=0, water=0, feed=0))
    levels = supply_levels(campaign, party) or [
        level for level in supply_levels(campaign, all_empty) if level.daily
    ]
    return _with_stocks(supplies, {level.kind: max(level.stock, level.daily * days) for level in levels})


def split_supplies(
    party: Party, share: Fraction, transports: Collection[str] = ()
) -> tuple[Supplies | None, Supplies | None]:
    """What stays, and what those who leave take: `share` of each supply, rounded down.

    Feed is shared by the animals instead, of which those who leave take the ones in `transports`.
    """
    if party.supplies is None:
        return None, None
    stocks = stocks_of(party.supplies)
    if party.supplies.max_water is not None:
        stocks["max_water"] = party.supplies.max_water
    herds = {each.name: each.animals for each in party.transports if each.kind == "mount"}
    feed_share = Fraction(sum(herds.get(name, 0) for name in transports), sum(herds.values()) or 1)
    taken = {kind: int(stock * (feed_share if kind == "feed" else share)) for kind, stock in stocks.items()}
    kept = {kind: stocks[kind] - taken[kind] for kind in stocks}
    return _with_stocks(party.supplies, kept), _with_stocks(None, taken)


def merged_supplies(a: Supplies | None, b: Supplies | None) -> Supplies | None:
    if a is None or b is None:
        return a or b
    ours = stocks_of(a)
    stocks = {kind: ours.get(kind, 0) + stock for kind, stock in stocks_of(b).items()}
    if a.max_water is not None or b.max_water is not None:
        stocks["max_water"] = a.full_water + b.full_water
    return _with_stocks(a, stocks)


def _with_stocks(supplies: Supplies | None, stocks: dict[str, int]) -> Supplies:
    return replace(supplies or Supplies(), **{kind: min(stock, MAX_SUPPLY) for kind, stock in stocks.items()})


def _hunger_text(campaign: Campaign, party: Party, level: SupplyLevel) -> str:
    """Says who went short, where the rulebook's own rules go by that."""
    rulebook, who, each_had = rulebook_of(campaign), "The party", ""
    if rulebook.shares_evenly and level.stock:
        each_had = f": each had {percent_text(level.stock / level.daily)} of a day’s"
    elif rulebook.has_hunger and (
        fed := level.stock // getattr(campaign.provisioning, f"daily_{level.kind}")
    ):
        who = join_words([member.name for member in party.current_members if member.status != "absent"][fed:])
    feeling = "hungry" if level.kind == "rations" else "thirsty"
    return f"{who} went {feeling}, {_amounts_text({level.kind: level.daily - level.stock})} short{each_had}."


def _shortage_text(campaign: Campaign, party: Party, level: SupplyLevel) -> str:
    if level.kind != "feed":
        return _hunger_text(campaign, party, level)
    feed, unfed = level.stock, []
    for mount in mounts_of(party):
        feed -= mount.animals * campaign.provisioning.daily_feed
        if feed < 0 and mount.animals:
            unfed.append(mount.name)
    return f"{join_words(unfed)} went unfed."


def _amounts_text(stocks: dict[str, int]) -> str:
    return join_words(
        [count_text(n, "ration") if kind == "rations" else f"{n} {kind}" for kind, n in stocks.items()]
    )
