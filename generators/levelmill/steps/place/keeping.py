"""Keeps requests exact round pinned rooms, which hold some of their things already."""

from collections import Counter
from dataclasses import replace

from levelmill.model.pinning import Kept
from levelmill.model.records import Slot
from levelmill.steps.place.requests import SlotRequest


def less_those_kept(requests: list[SlotRequest], kept: Kept) -> list[SlotRequest]:
    left = Counter(slot.used_by for slot in kept.slots)
    lowered = []
    for request in requests:
        most = request.most_count or request.least_count
        have = min(left[request.name], most)
        left[request.name] -= have
        fewer = replace(
            request, least_count=max(request.least_count - have, 0), most_count=most - have
        )
        lowered.append(fewer if have else request)
    return lowered


def spares_kept(request: SlotRequest, slot: Slot, kept: Kept) -> bool:
    return slot.room not in kept.rooms and not any(
        other.used_by == request.name and other.rect.grown(request.spacing).overlaps(slot.rect)
        for other in kept.slots
    )
