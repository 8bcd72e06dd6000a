import ReMVVM
import TestSupport
import Testing

@MainActor struct RowTests {
  private let lifetime = Lifetime()
  private let applied = Log<EntityChanges<PostViewModel>>()

  private func posts(_ count: Int) -> Entities<Post> { Entities((0..<count).map { Post(id: $0) }) }

  @Test func likingOneRowReconfiguresThatRowAlone() throws {
    defer { lifetime.end() }
    let interactor = Interactor(posts(1_000))
    let made = Log<Int>()
    let rows = interactor.model.mapRows { post in
      made.add(post.id)
      return PostViewModel(post, like: Command { interactor.update { $0[id: post.id]?.isLiked.toggle() } })
    }
    rows.changes().subscribe(in: lifetime) { applied.add($0.changes) }
    #expect(applied.values.map(\.inserts) == [Array(0..<1_000)])

    made.values = []
    rows.value[500].like()
    let changes = try #require(applied.values.last)
    #expect(made.values == [500])
    #expect(changes.updates.map { "\($0.to): \($0.old.heart) to \($0.new.heart)" } == ["500: hollow to full"])
    #expect(changes.inserts.isEmpty && changes.removals.isEmpty && changes.moves.isEmpty)
    #expect(interactor.model.value[500].isLiked)
  }

  @Test func aChangeThatNoRowShowsIsNotSent() {
    let models = ValueSignal(posts(3))
    let sends = Log<Int>()
    models.mapRows { PostViewModel($0) }.subscribe(in: lifetime) { sends.add($0.count) }
    models.value[id: 1]?.views += 1
    #expect(sends.values == [3])
  }

  @Test func eachSubscriberStartsAtOnceAndThenHearsOnlyRealChanges() {
    defer { lifetime.end() }
    let rows = ValueSignal(Entities<PostViewModel>())
    let changes = rows.changes()
    changes.subscribe(in: lifetime) { applied.add($0.changes) }
    rows.value = []
    rows.value = [PostViewModel(Post(id: 1))]
    changes.subscribe(in: lifetime) { applied.add($0.changes) }
    #expect(applied.values.map(\.inserts) == [[], [0], [0]])
  }

  @Test func aRowWithAnotherIDIsReportedAndLeftOut() {
    let models = ValueSignal(posts(1))
    let rows = models.mapRows { PostViewModel($0.id == 1 ? Post(id: 0, isLiked: true) : $0) }
    let reports = misuse {
      models.value = posts(3)
      #expect(rows.value == [PostViewModel(Post(id: 0)), PostViewModel(Post(id: 2))])
    }
    #expect(reports.map(\.problem) == ["The PostViewModel for the id 1 has the id 0, so it was left out."])
  }

  @Test(arguments: 0..<8 as Range<UInt64>) func rowsAgreeWithMappingEveryModel(seed: UInt64) {
    var random = SeededRandom(seed: seed)
    let models = ValueSignal(posts(10))
    let rows = models.mapRows { PostViewModel($0) }
    for _ in 0..<100 {
      var edited = models.value
      for _ in 0..<Int.random(in: 1...5, using: &random) {
        let id = Int.random(in: 0..<20, using: &random)
        switch Int.random(in: 0..<21, using: &random) {
        case 0..<7: edited.upsert(Post(id: id), at: .random(in: 0...edited.count, using: &random))
        case 7..<10: edited.remove(id: id)
        case 10..<15: edited.move(id: id, to: edited.indices.randomElement(using: &random) ?? 0)
        case 15..<20: edited[id: id]?.isLiked.toggle()
        default: edited = Entities(edited.shuffled(using: &random).prefix(id))
        }
      }
      models.value = edited
      #expect(Array(rows.value) == edited.map { PostViewModel($0) })
    }
  }
}
