"""Records of `extract`, written as nested calls."""

import json
import random
from pathlib import Path


def event(kind, trigger, *arguments, **fields):
    """Each argument is a role and a target: an event, or the words of an entity."""
    return {"type": kind, "trigger": trigger, "arguments": arguments, **fields}


def regulation(kind, trigger, theme, cause=None, **fields):
    causes = [("Cause", cause)] if cause else []
    return event(kind, trigger, ("Theme", theme), *causes, **fields)


def up(*arguments, **fields):
    return regulation("Positive_regulation", *arguments, **fields)


def down(*arguments, **fields):
    return regulation("Negative_regulation", *arguments, **fields)


def record(text, *events, db_ids=None, **fields):
    """Words stand for their first place in the text."""
    entities, flat, names = {}, [], {}

    def span(words):
        return {"start": text.index(words), "end": text.index(words) + len(words), "text": words}

    def add(item, role=""):
        if isinstance(item, str):
            kind = "Protein" if role in ("Theme", "Cause") else "Entity"
            entity = {"id": f"T{len(entities) + 1}", "type": kind, **span(item)}
            if item in (db_ids or {}):
                entity |= {"given_type": "Gene", "db_ids": db_ids[item]}
            return entities.setdefault(item, entity)["id"]
        if id(item) not in names:
            arguments = [{"role": r, "target": add(target, r)} for r, target in item["arguments"]]
            names[id(item)] = f"E{len(flat) + 1}"
            usual = {"id": names[id(item)], "negated": False, "speculated": False, "score": 0.9}
            flat.append(usual | item | {"trigger": span(item["trigger"]), "arguments": arguments})
        return names[id(item)]

    for each in events:
        add(each)
    return {"id": "1", "text": text, "entities": [*entities.values()], "events": flat, **fields}


def random_record(seed):
    """One long sentence, whose events nest and reach across it at random."""
    rng = random.Random(seed)
    words = [f"x{n}y{'w' * rng.randint(0, 9)}" for n in range(rng.randint(12, 70))]
    marked = rng.sample(words, 12)
    targets = marked[:5]
    for trigger in marked[5:]:
        roles = rng.choices(["Theme", "Cause", "Site"], k=rng.randint(1, 3))
        kind = rng.choice(["Binding", "Positive_regulation", "Odd"])
        arguments = zip(roles, rng.sample(targets, len(roles)), strict=True)
        targets.append(event(kind, trigger, *arguments, negated=rng.random() < 0.2))
    return record(" ".join(words), *targets[5:], id=f"random {seed}")


def write_records(path, records):
    Path(path).write_text("".join(json.dumps(each) + "\n" for each in records))
    return path
