import Foundation
import ReMVVM
import ReMVVMTesting
import TestSupport
import Testing

private struct Replace<State>: StoreAction {
  let state: State
}

private enum ReplaceReducer<State>: Reducer {
  static func reduce(state: State, with action: Replace<State>) -> State { action.state }
}

private class Named {
  var name = "a"
}

private final class Link: Named {
  weak var next: Link?

  init(_ name: String) {
    super.init()
    self.name = name
    next = self
  }
}

@MainActor struct DifferenceTests {
  private struct Row: Identifiable {
    var id = 0
    var note: String?
    var tap: () -> Void = {}
  }

  private enum Phase {
    case idle, done
    case showing(Row, page: Int)
    case failed(any Error)
  }

  private struct Version: Equatable, CustomStringConvertible {
    let major: Int
    var description: String { "v\(major)" }
  }

  private struct Verdict: Equatable {
    let isEqual: Bool
    var note = ""

    static func == (left: Verdict, _: Verdict) -> Bool { left.isEqual }
  }

  /// Checks the test store's whole report; with no `lines`, that there is none.
  private func check<State>(
    _ expected: State, _ actual: State, _ lines: String..., line: UInt = #line
  ) async {
    let test = TestStore(with: expected, reducer: ReplaceReducer<State>.any)
    await withKnownIssue {
      await test.send(Replace(state: actual), line: line)
    } when: {
      !lines.isEmpty
    } matching: {
      $0.comments.first?.rawValue.split(separator: "\n").dropFirst().map { String($0.dropFirst(2)) } == lines
    }
    await test.finish()
  }

  @Test func eachDifferenceIsNamedByItsPath() async {
    await check(Row(), Row())
    await check(
      Row(id: 1), Row(id: 2, note: "x"), "state.id: expected 1, found 2", #"state.note: expected nil, found "x""#)
    await check(Optional(Row(id: 1)), Row(id: 2), "state.id: expected 1, found 2")
    await check(Entities([Row()]), [Row(note: "")], #"state[0].note: expected nil, found """#)
    await check((1, 2), (1, 3), "state.1: expected 2, found 3")
  }

  @Test func enumsAreComparedByCaseAndThenByPayload() async {
    await check(Phase.idle, .idle)
    await check(Phase.idle, .done, "state: expected idle, found done")
    await check(Phase.showing(Row(), page: 1), .showing(Row(), page: 2), "state.showing.page: expected 1, found 2")
    await check(Phase.failed(Oops(1)), .failed(Oops(2)), "state.failed.code: expected 1, found 2")
    await check([1] as [Any], ["1"], #"state[0]: expected 1 as Int, found "1" as String"#)
  }

  @Test func oneExtraOrMissingMemberIsOneDifference() async {
    await check([1, 2, 3], [1, 9, 2, 3], "state[1]: expected nothing, found 9")
    await check([1, 2, 3], [1, 2], "state[2]: expected 3, found nothing")
    await check(Set([1, 2]), [2], "state[1]: expected 1, found nothing")
    await check(["a": Row(), "b": Row()], ["b": Row(id: 1), "a": Row()], #"state["b"].id: expected 0, found 1"#)
    await check([1: Int?.none], [:], "state[1]: expected nil, found nothing")
  }

  @Test func aTypesOwnInequalityAndDescriptionAreRespected() async {
    await check(Version(major: 1), Version(major: 2), "state: expected v1, found v2")
    let odd = Verdict(isEqual: false)
    await check(odd, odd, "state: expected \(odd), found \(odd)")
  }

  @Test func aNaNEqualsANaNWhereverItIsAndHidesNothingBesideIt() async {
    struct Track: Equatable {
      var plays = 0
      var length = Double.nan
    }
    await check(Track(), Track())
    await check([Track()], [Track(length: -.nan)])
    await check(["a": Float?.some(.nan)], ["a": .nan])
    await check(Set([Double.nan]), [.nan])
    await check(Date(timeIntervalSince1970: .nan), Date(timeIntervalSince1970: .nan))
    await check(CGSize(width: CGFloat.nan, height: 1), CGSize(width: CGFloat.nan, height: 1))
    await check(SIMD2<Float>(.nan, 1), SIMD2(.nan, 1))
    await check(Decimal.nan, .nan)
    await check(Track(), Track(plays: 1), "state.plays: expected 0, found 1")
    await check(Track(), Track(length: 1), "state.length: expected nan, found 1.0")
  }

  @Test func anEqualityOfIDsHidesNoDifference() async {
    struct Book: Hashable, Identifiable {
      var id = 1
      var title = "a"

      static func == (left: Book, right: Book) -> Bool { left.id == right.id }
      func hash(into hasher: inout Hasher) { hasher.combine(id) }
    }
    let old = Book()
    let new = Book(title: "b")
    let difference = #".title: expected "a", found "b""#
    await check(Optional(old), new, "state" + difference)
    await check([old], [new], "state[0]" + difference)
    await check(Entities([old]), [new], "state[0]" + difference)
    await check(Set([old]), [new], "state[\(old)]" + difference)
    await check([old: 1], [new: 1], "the key of state[\(old)]" + difference)
    let system = { (URL(filePath: "/a"), Calendar(identifier: .gregorian), Data([1]), UUID(uuidString: ""), 0..<3) }
    await check(system(), system())
    await check(Decimal(sign: .plus, exponent: -1, significand: 10), 1)
  }

  @Test func objectsAreComparedByContentEvenInACycle() async {
    await check(Link("a"), Link("a"))
    await check(Link("a"), Link("b"), #"state.name: expected "a", found "b""#)
  }

  @Test func aLongReportIsCutShort() async {
    let test = TestStore(with: Array(0..<50), reducer: ReplaceReducer<[Int]>.any)
    await expectFailure("state[19]", "… and 30 more") { await test.send(Replace(state: Array(1...50))) }
    await test.finish()
  }
}
