import { test } from "vitest";
import { type Case, check } from "../check.ts";

test.each<[string, Case]>([
  [
    "C has prototypes, static functions, typedefs and macros",
    {
      files: {
        "list.h": `
#ifndef LIST_H
#define LIST_H
#ifdef __cplusplus
extern "C" {
#endif
typedef struct { int size; } List;
enum Mode { FAST };
LIST_PUBLIC(List *) list_new(void);
#define LIST_MAKE() list_new() // =>> list_new
#ifdef __cplusplus
}
#endif
#endif`,
        "list.c": `
static int grow(List *list) { return 0; }
/* Makes a list. */
LIST_PUBLIC(List *) list_new(void) { grow(0); } // =>> grow`,
        "main.c": `
int main() {
  list_new(); // =>> list_new
  LIST_MAKE(); // =>> LIST_MAKE
  grow(0);
}`,
      },
      symbols: [
        "struct List",
        "field List.size",
        "enum Mode",
        "constant FAST",
        "function list_new",
        "macro LIST_MAKE",
        "function grow",
        "function list_new",
        "function main",
      ],
      definitions: { list_new: { doc: "Makes a list." } },
    },
  ],
  [
    "C++ has namespaces, members outside their class, templates and smart pointers",
    {
      files: {
        "db.h": `
namespace db {
class DB_EXPORT Store { public: virtual void Put(int key) = 0; };
template <typename T> class Disk : public Store { void Put(int key) override; void Sync(); Store* next_; };
}`,
        "db.cc": `
namespace db {
template <typename T> void Disk<T>::Put(int key) {
  Sync(); // =>> db.Disk.Sync
  next_->Put(key); // =>> db.Store.Put =>> db.Disk.Put
}
}`,
        "main.cc": `
using namespace db;
void Put(int key) {}
int main() {
  auto disk = std::make_unique<Disk<int>>(); // =>> db.Disk
  disk->Sync(); // =>> db.Disk.Sync
  std::vector<db::Disk<int>> all;
  for (auto& one : all) one.Put(1); // =>> db.Disk.Put
  Put(1); // =>> Put
}
class Suite { void Fill() {} };
TEST_F(Suite, Fills) { Fill(); } // =>> Suite.Fill`,
      },
      subtypes: { Store: ["db.Disk"] },
      definitions: { "db::Disk::Put": { line: 3 } },
    },
  ],
])("%s", (_title, example) => check(example));
