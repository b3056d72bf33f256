"""brat's annotation.conf, without which it marks every annotation as an error."""

from ..events.schema import Schema, Slot


def format_config(schema: Schema) -> str:
    site_types = {slot.site_type for slots in schema.slots.values() for slot in slots.values()}
    lines = ["[entities]", *schema.entity_types, *sorted(filter(None, site_types))]
    lines += ["", "[relations]", "<OVERLAP>\tArg1:<ENTITY>, Arg2:<ENTITY>, <OVL-TYPE>:<ANY>"]
    lines += ["", "[events]"]
    for kind, slots in schema.slots.items():
        roles = [
            _role(role, slot, slots.get(slot.owner or role, slot)) for role, slot in slots.items()
        ]
        lines.append(f"{kind}\t{', '.join(roles)}".rstrip())
    lines += ["", "[attributes]", *(f"{kind}\tArg:<EVENT>" for kind in schema.modifications)]
    return "\n".join(lines) + "\n"


def _role(role: str, slot: Slot, owner: Slot) -> str:
    fillers = [slot.site_type] if slot.site_type else list(slot.entity_types)
    if slot.takes_events:
        fillers.append("<EVENT>")
    repeats = owner.most > 1
    count = ("+" if repeats else "") if slot.required else ("*" if repeats else "?")
    return f"{role}{count}:{'|'.join(fillers)}"
