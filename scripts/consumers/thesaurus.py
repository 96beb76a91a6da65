"""Ask a running LibreOffice for each word on standard input: thesaurus.py PIPE LOCALE.

Prints a line for each word, with the items of all its meanings joined by bars. Run it with the
Python that has LibreOffice's `uno` module.
"""

import os
import sys
import time

import uno
from com.sun.star.connection import NoConnectException
from com.sun.star.lang import Locale

pipe, locale = sys.argv[1:]
local = uno.getComponentContext()
resolver = local.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
for _ in range(600):
    try:
        office = resolver.resolve(f"uno:pipe,name={pipe};urp;StarOffice.ComponentContext")
        break
    except NoConnectException:
        time.sleep(0.5)
else:
    sys.exit("LibreOffice didn't start.")
services = office.ServiceManager
thesaurus = services.createInstance("com.sun.star.linguistic2.LinguServiceManager").getThesaurus()
for word in sys.stdin.read().split("\n"):
    meanings = thesaurus.queryMeanings(word, Locale(*locale.split("-"), ""), ())
    print("|".join(item for meaning in meanings for item in meaning.querySynonyms()))
sys.stdout.flush()
os._exit(0)  # The bridge's threads can crash an ordinary exit.
