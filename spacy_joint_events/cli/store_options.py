"""What the commands on a store share."""

from pathlib import Path
from typing import Annotated

import typer

StorePath = Annotated[Path, typer.Argument(metavar="STORE", help="A store of link.")]
Wait = Annotated[float, typer.Option(min=0, max=1e6, help="Seconds to wait for another process.")]
