"""What each group of `Store` methods stands on."""

import os

from nearword.store.database import Database

PathLike = str | os.PathLike[str]


class Methods:
    _database: Database
