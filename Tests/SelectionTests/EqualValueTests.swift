import ReMVVM
import TestSupport
import Testing

private struct Post: Identifiable, Equatable {
  let id: Int
  var likes = 0
  let tally: Counted.Tally

  static func == (left: Post, right: Post) -> Bool {
    left.tally.comparisons += 1
    return (left.id, left.likes) == (right.id, right.likes)
  }
}

private struct Feed {
  var posts: Entities<Post>
  var ticks = 0
}

/// After a reload that brings equal rows, nothing may keep comparing with the copy from before it.
@MainActor struct EqualValueTests {
  private let lifetime = Lifetime()
  private let tally = Counted.Tally()

  private func posts() -> Entities<Post> { Entities((0..<1000).map { Post(id: $0, tally: tally) }) }

  @Test(arguments: ["key path", "closure", "removeDuplicates", "during", "two-way"])
  func anEqualValueReplacesTheOldOneSilently(user: String) {
    let store = Store(editable: Feed(posts: posts()))
    let log = Log<Entities<Post>>()
    switch user {
    case "key path": store.select(\.posts).subscribe(in: lifetime, log.add)
    case "closure": store.signal.select { $0.posts }.subscribe(in: lifetime, log.add)
    case "removeDuplicates": store.signal.map(\.posts).removeDuplicates().subscribe(in: lifetime, log.add)
    case "during": store.dispatcher.during(\Feed.posts).lifetime.onEnd { log.add([]) }
    default: TwoWayValue(store.signal.map(\.posts)) { _ in }.bind(edits: PushSignal(), in: lifetime, show: log.add)
    }
    log.values = []
    let reloaded = posts()
    store.edit { $0.posts = reloaded }
    tally.comparisons = 0
    for tick in 1...10 { store.edit { $0.ticks = tick } }
    #expect(tally.comparisons == 0)
    #expect(log.values.isEmpty)
  }

  @Test func theFirstEditAfterAnEqualReloadCostsOneRow() {
    let store = Store(editable: Feed(posts: posts()))
    let log = store.select(\.posts).select(id: 7).record(in: lifetime)
    let reloaded = posts()
    store.edit { $0.posts = reloaded }
    tally.comparisons = 0
    store.edit { $0.posts[id: 7]?.likes = 1 }
    #expect(tally.comparisons < 50)
    #expect(log.values.map { $0?.likes } == [0, 1])
  }
}
