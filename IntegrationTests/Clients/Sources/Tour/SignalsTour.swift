import ReMVVM

// Plain model types: neither `Sendable` nor isolated by hand.
private final class Book {
  let title: String

  init(title: String) {
    self.title = title
  }
}

private final class Shelf {
  var heading: String?
  var isBusy = false
}

private struct Reserve: StoreAction { let title: String }
private struct Closed: Error {}

@MainActor func signalsTour() async {
  let lifetime = Lifetime()
  defer { lifetime.end() }

  // A search: the latest query wins, and a failure does not end the input.
  let query = ValueSignal("")
  let shelf = Shelf()
  query.filter { !$0.isEmpty }
    .debounce(for: .milliseconds(1))
    .removeDuplicates()
    .flatMap(.latest) { text in
      PullSignal { () async throws -> Book in
        if text == "?" { throw Closed() }
        return Book(title: text.uppercased())
      }
      .retry(1)
      .catch { _ in .just(Book(title: "Closed")) }
    }
    .map(\.title)
    .bind(to: shelf, \.heading, in: lifetime)
  for (text, heading) in [("?", "Closed"), ("emma", "EMMA")] {
    query.value = text
    await lifetime.clock.settle()
    precondition(shelf.heading == heading)
  }

  // Taps become actions.
  let taps = PushSignal<Void>()
  var reserved: [String] = []
  let dispatcher = Dispatcher { if let action = $0 as? Reserve { reserved.append(action.title) } }
  taps.withLatestFrom(query).map { Reserve(title: $0) }.bind(to: dispatcher, in: lifetime)
  combineLatest(taps, query).map { !$1.isEmpty }.bind(to: shelf, \.isBusy, in: lifetime)
  taps.send()
  precondition(reserved == ["emma"] && shelf.isBusy)

  // An event waits for its view.
  let arrivals = EventSignal<Book>()
  arrivals.send(Book(title: "Persuasion"))
  let arrival = await arrivals.firstValue(in: lifetime)
  precondition(arrival?.title == "Persuasion")

  // The model has the last word on an edit.
  let field = TwoWayValue(query) { query.value = String($0.prefix(4)) }
  field.value = "sanditon"
  precondition(field.value == "sand")

  // Callbacks and async sequences, in and out.
  let delivered = PullSignal<Book>.callback { emitter, _ in
    emitter.send(Book(title: "Lady Susan"))
    emitter.finish()
  }
  let book = try? await delivered.firstValue(in: lifetime)
  precondition(book?.title == "Lady Susan")

  var total = 0
  for await number in StreamSignal.sequence(1...3).values(in: lifetime) { total += number }
  let numbers = AsyncStream<Int> { continuation in
    continuation.yield(4)
    continuation.finish()
  }
  total += (try? await PullSignal(numbers, isEndless: false).firstValue(in: lifetime)) ?? 0
  precondition(total == 10)
}
