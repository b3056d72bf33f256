"""Gold's given entities, which match by id, and the Equiv groups among them."""

from collections import defaultdict
from collections.abc import Container

from ..events.annotation import Annotation, Mention
from .rules import PROTEIN, SITE_TYPE, Rules


class GoldEntities:
    def __init__(self, gold: Annotation, rules: Rules) -> None:
        given = list(gold.entities)
        if rules.official:
            # The task gives the proteins and not the sites, whichever file they are in.
            given = [entity for entity in given if entity.type != SITE_TYPE]
            given += [site for site in gold.sites if site.type == PROTEIN]
        self.by_id = {entity.id: entity for entity in given}
        self._by_span = {(entity.type, entity.start, entity.end): entity.id for entity in given}
        self._aliases = _aliases(gold, self.by_id)
        self._groups = defaultdict(list)
        for entity in given:
            self._groups[self.representative(entity.id)].append(entity)

    def id_of(self, mention: Mention) -> str | None:
        """The id of the gold entity with this type and span."""
        if self.by_id.get(mention.id) == mention:
            return mention.id
        return self._by_span.get((mention.type, mention.start, mention.end))

    def representative(self, name: str) -> str:
        return self._aliases.get(name, name)

    def group(self, representative: str) -> list[Mention]:
        return self._groups.get(representative, [])


def _aliases(gold: Annotation, given: Container[str]) -> dict[str, str]:
    """For each entity in an Equiv group, the member that stands for it."""
    used = {filler.target for event in gold.events for filler in event.arguments}
    aliases = {}
    groups = ([member for member in group if member in given] for group in gold.equivalences)
    for group in filter(None, groups):
        in_events = [member for member in group if member in used]
        representative = in_events[-1] if in_events else group[0]
        aliases.update({member: representative for member in group if member not in used})
    return aliases
