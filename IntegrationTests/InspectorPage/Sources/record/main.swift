import Foundation
import ReMVVMInspector

func record(_ name: String, titles: [String], _ script: (Store<Library>) -> Void) throws {
  let books = titles.enumerated().map { Book(id: $0, title: $1) }
  let store = Store(with: Library(), reducer: LibraryReducer.any, middleware: [MembersOnly(), Server(books: books)])
  try store.record(
    to: URL(filePath: CommandLine.arguments[1]).appending(path: name),
    actions: ["loaded": BooksLoaded.self, "search": Search.self, "borrow": Borrow.self],
    redacting: ["password", "token"]
  ) { fatalError("\($0)") }
  script(store)
}

let signIn = SignIn(name: "Ada", password: "opensesame")

try record("library.jsonl", titles: ["Emma", "Middlemarch", "Ulysses", "Walden"]) { store in
  store.dispatch(action: Visit())
  store.dispatch(action: Borrow(id: 0, days: 7))
  store.dispatch(action: signIn)
  for text in ["m", "mi", "mid"] { store.dispatch(action: Search(text: text)) }
  store.dispatch(action: Borrow(id: 1, days: 21))
  store.dispatch(action: Search(text: ""))
  store.dispatch(action: Borrow(id: 0, days: 7))
  store.dispatch(action: GiveBack(id: 1))
  store.dispatch(action: Visit())
}

let markup =
  "</script><script>window.ran = 1</script><img src=x onerror=window.ran=1><!--<script>&amp;<\u{338}\u{2028}é"
try record("markup.jsonl", titles: [markup]) { store in
  store.dispatch(action: signIn)
  store.dispatch(action: Borrow(id: 0, days: 1))
  store.dispatch(action: Search(text: markup))
}

try record("long.jsonl", titles: ["Emma"]) { store in
  for step in 1...10_000 { store.dispatch(action: step % 100 == 0 ? Search(text: "q\(step)") : Visit()) }
}

try record("wide.jsonl", titles: (0..<10_000).map { "Volume \($0)" }) { store in
  store.dispatch(action: signIn)
  store.dispatch(action: Borrow(id: 7777, days: 3))
}

// Each step inserts and removes all through collections that span several of the page's chunks.
let numbers = Store(with: Numbers(multiplesOf: 2), reducer: NumbersReducer.any)
try numbers.record(to: URL(filePath: CommandLine.arguments[1]).appending(path: "numbers.jsonl")) { fatalError("\($0)") }
for divisor in [1, 7000, 3, 1] { numbers.dispatch(action: KeepMultiples(divisor: divisor)) }

try record("empty.jsonl", titles: []) { _ in }
