import { test } from "vitest";
import { type Case, check } from "../check.ts";

test.each<[string, Case]>([
  [
    "definitions have a kind, a signature and a docstring",
    {
      files: {
        "cart.py": `
LIMIT = 3
class Cart(Base):
    """Holds items."""
    def __init__(self):
        self.items = []
    @property
    def size(self): ...
    async def add(self, item: str) -> None:  # not the signature
        def inner(): ...`,
      },
      symbols: [
        "constant LIMIT",
        "class Cart",
        "constructor Cart.__init__",
        "field Cart.items",
        "property Cart.size",
        "method Cart.add",
        "function Cart.add.inner",
      ],
      definitions: {
        Cart: { doc: "Holds items." },
        add: { signature: "async def add(self, item: str) -> None" },
        size: { start: 7, line: 8 },
      },
    },
  ],
  [
    "calls follow imports, re-exports and other names",
    {
      files: {
        "src/shop/__init__.py": `
from .api import get
from .more import *`,
        "src/shop/api.py": `
def get(): ...
def join(): ...`,
        "src/shop/more.py": `
from . import api
def put():
    api.get()  # =>> get`,
        "tests/test_it.py": `
import os, shop
import shop.api as api
from shop import get as fetch
shop.get()  # =>> get
shop.put()  # =>> put
api.join()  # =>> join
fetch()  # =>> get
os.path.join()
",".join([])
def shadowed(get):
    get()`,
      },
    },
  ],
  [
    "receivers are known from construction, annotations, fields and results",
    {
      files: {
        "a.py": `
class Base:
    def send(self): ...
class Http(Base):
    def send(self):
        super().send()  # =>> Base.send
class Mail:
    def send(self): ...
def make():
    return Mail()  # =>> Mail
class Client:
    def __init__(self, backup: "Http", many: list[Mail]):
        self.mail = make()  # =>> make
        backup.send()  # =>> Http.send
        for one in many:
            one.send()  # =>> Mail.send
    def run(self, base: Base | None, other):
        self.mail.send()  # =>> Mail.send
        base.send()  # =>> Base.send =>> Http.send
        with Http() as http:  # =>> Http
            http.send()  # =>> Http.send
        other.send()  # ~>> Base.send ~>> Http.send ~>> Mail.send`,
      },
      subtypes: { Base: ["Http"], "Base.send": ["Http.send"] },
    },
  ],
  [
    "a type variable may stand for the project's own type",
    {
      files: {
        "a.py": `
from typing import TypeVar
T = TypeVar("T")
class Cart:
    def refill(self): pass
def run(one: T):
    one.refill() # ~>> Cart.refill
def again[U](one: U):
    one.refill() # ~>> Cart.refill`,
      },
    },
  ],
])("%s", (_title, example) => check(example));
