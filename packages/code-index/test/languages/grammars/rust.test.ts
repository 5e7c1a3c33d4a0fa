import { test } from "vitest";
import { type Case, check } from "../check.ts";

test.each<[string, Case]>([
  [
    "definitions have a kind, a signature and a doc comment",
    {
      files: {
        "src/lib.rs": `
/// Holds items.
#[derive(Debug)]
pub struct Cart { size: u8 }
pub enum Mode { Fast }
impl Cart { pub fn add(&mut self) -> u8 { 1 } }
macro_rules! twice { () => {} }`,
      },
      symbols: [
        "struct Cart",
        "field Cart.size",
        "enum Mode",
        "constant Mode.Fast",
        "impl Cart",
        "method Cart.add",
        "macro twice",
      ],
      definitions: {
        Cart: { doc: "Holds items.", start: 2 },
        "Cart::add": { signature: "pub fn add(&mut self) -> u8" },
      },
      subtypes: { Debug: ["Cart"] },
    },
  ],
  [
    "calls follow modules, impl blocks, traits and macros' arguments",
    {
      files: {
        "src/lib.rs": `
mod store;
pub use crate::store::disk::Disk;
pub trait Save { fn save(&self); fn twice(&self) { self.save() } } // =>> Save.save =>> Disk.save
fn top() { store::open(); } // =>> open
mod tests {
  use super::*;
  fn it() { top(); } // =>> top
}`,
        "src/store/mod.rs": `
pub mod disk;
use self::disk::{Disk as Drive};
pub fn open() -> Option<Drive> { Drive::new().ok() } // =>> Disk.new`,
        "src/store/disk.rs": `
use crate::Save;
pub struct Disk;
impl Disk { pub fn new() -> Result<Self, ()> { Vec::new() } }
impl Save for Disk { fn save(&self) { super::open(); } } // =>> open`,
        "tests/it.rs": `
use shop::Disk;
fn run() {
  let disk = Disk::new().unwrap(); // =>> Disk.new
  disk.twice(); // =>> Save.twice
  assert!(disk.save()); // =>> Disk.save
}`,
      },
      subtypes: { Save: ["Disk"], "Save::save": ["Disk.save"] },
    },
  ],
  [
    "a method may have a field's name, or one that is a keyword among a macro's tokens",
    {
      files: {
        "src/lib.rs": `
#[derive(Clone)]
struct Flags { unicode: bool }
impl Flags {
    fn unicode(&self) -> bool { self.unicode }
    fn union(&self) {}
}
fn run(flags: &Flags) {
    flags.unicode(); // =>> Flags.unicode
    assert!(flags.clone().union()); // =>> Flags.union
}`,
      },
    },
  ],
])("%s", (_title, example) => check(example));
