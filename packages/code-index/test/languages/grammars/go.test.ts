import { test } from "vitest";
import { type Case, check } from "../check.ts";

test.each<[string, Case]>([
  [
    "definitions have a kind, a signature and a doc comment",
    {
      files: {
        "cart.go": `
package shop
const Limit = 3
// Cart holds items.
type Cart struct { size int }
type ID string
func (c *Cart) Add(item ID) error { return nil }`,
      },
      symbols: [
        "namespace shop",
        "constant shop.Limit",
        "struct shop.Cart",
        "field shop.Cart.size",
        "type shop.ID",
        "method shop.Cart.Add",
      ],
      definitions: {
        Cart: { doc: "Cart holds items." },
        "(*Cart).Add": { signature: "func (c *Cart) Add(item ID) error" },
      },
    },
  ],
  [
    "calls follow packages, results and embedding",
    {
      files: {
        "store/disk.go": `
package store
type Disk struct{}
type Cache struct{ *Disk }
func New() (*Cache, error) { return &Cache{}, nil } // =>> store.Cache`,
        "store/save.go": `
package store
func (d *Disk) Save() {}`,
        "main.go": `
package main
import ("errors"; db "example.test/app/store")
func main() {
  cache, err := db.New() // =>> store.New
  cache.Save() // =>> store.Disk.Save
  errors.New("a")
  var all []*db.Disk
  for _, one := range all { one.Save() } // =>> store.Disk.Save
}`,
      },
    },
  ],
  [
    "a type implements an interface by having its methods",
    {
      files: {
        "a.go": `
package a
type Reader interface { Read(p []byte) int }
type ReadCloser interface { Reader; Close() }
type File struct{}
func (f File) Read(buffer []byte) (n int) {}
func (f File) Close() {}
type Pipe struct{}
func (p Pipe) Read(into []byte) int {}
type Book struct{}
func (b Book) Read(page int) int {}
type Log struct{ File }
func use(r ReadCloser) { r.Read(nil) } // =>> a.Reader.Read =>> a.File.Read`,
      },
      subtypes: { ReadCloser: ["a.File", "a.Log"], Reader: ["a.ReadCloser", "a.File", "a.Pipe", "a.Log"] },
    },
  ],
  [
    "a bare name in a method is the package's function, and not the method",
    {
      files: {
        "a.go": `
package a
type Command struct{}
func Mark() {}
func (c *Command) Mark() {
	Mark() // =>> a.Mark
}`,
      },
    },
  ],
])("%s", (_title, example) => check(example));
