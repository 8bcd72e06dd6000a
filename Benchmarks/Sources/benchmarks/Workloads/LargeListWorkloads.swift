import Foundation
import ReMVVMSQLite
import ReMVVMSearch

// What someone would otherwise use a database for. Each iteration is prepared and cleaned up, so a `Stopwatch` times it.
extension Workload {
  private static let mailCount = 100_000

  static let largeLists: [Workload] = [
    firstScreen("first-screen", count: mailCount, .timeRatio(1.5, of: "first-screen-1k")),
    firstScreen("first-screen-1k", count: 1_000),
    timed("launch", .baselineTimes(1.15), checksum: mailCount, library: usualLaunch, baseline: { decoding() }),
    timed(
      "launch-clock", .baselineTimes(0.75), checksum: mailCount, library: { launch(by: clockTime) },
      baseline: { decoding(by: clockTime) }),
    timed(
      "launch-memory", .baselineBytesTimes(0.7), checksum: mailCount, library: usualLaunch, baseline: { decoding() },
      weighs: true),
    timed(
      "launch-new-field", .baselineTimes(1.5), .baselineBytesTimes(1.5), checksum: mailCount,
      library: launchWithNewField,
      baseline: usualLaunch, weighs: true),
    timed("reload-one", .baselineTimes(0.05), checksum: mailCount, library: reloadOne, baseline: usualLaunch),
    timed(
      "append-unloaded", .baselineTimes(2), .baselineBytesTimes(2), checksum: 1, library: { appending(to: mailCount) },
      baseline: { appending(to: 100) }, weighs: true),
    timed("import", .baselineTimes(7), checksum: 10_000, library: importing, baseline: plainImporting),
    timed(
      "search", .baselineTimes(0.5), operations: keystrokes.count, checksum: 50 * keystrokes.count,
      library: { search(keystrokes[...]) }, baseline: { plainSearch(keystrokes[...]) }),
    timed(
      "search-first-key", checksum: 50, library: { search(keystrokes.prefix(1)) },
      baseline: { plainSearch(keystrokes.prefix(1)) }),
    timed(
      "resort-stall", .baselineDividedBy(10), checksum: 1, library: { resorting(inBackground: true) },
      baseline: { resorting(inBackground: false) }),
  ]

  // MARK: Launching

  /// By the clock, since the rest loads meanwhile.
  private static func firstScreen(_ name: String, count: Int, _ budgets: Budget...) -> Workload {
    let unread = (count + 5) / 6
    return Workload(
      name: name, budgets: budgets, countedOperations: 0, checksum: 50 + unread,
      library: {
        let file = MailApp.file(count: count)
        return summing { _ in
          finishCleaningUp()
          let start = clockTime()
          let app = MailApp<Mail>(file)
          let inbox = app.inbox()
          var sum = 0
          combineLatest(inbox.rows, inbox.unread).subscribe(in: app.store.lifetime) { rows, unread in
            guard sum == 0, !rows.isEmpty, unread > 0 else { return }
            sum = Array(rows.prefix(50)).count + unread
            Stopwatch.total += clockTime() - start
          }
          wait { !inbox.rows.isBuilding && !inbox.unread.isBuilding }
          app.quit()
          return sum
        }
      },
      baseline: {
        let file = ScratchFile()
        _ = PlainDatabase(mail: Mail.list(0..<count), in: file)
        return summing { _ in
          Stopwatch.time(by: clockTime) {
            let database = PlainDatabase(file)
            let rows = database.prepare("SELECT * FROM mail WHERE folder = 0 ORDER BY date DESC LIMIT 50").rows(
              as: Mail.init)
            let counts = database.prepare("SELECT count(*) FROM mail WHERE folder = 0 AND isRead = 0").rows {
              $0.integer(0)
            }
            return (database, sum: rows.count + counts[0])
          }.sum
        }
      }, meter: Stopwatch.read)
  }

  private static func usualLaunch() -> Loop { launch(by: processTime) }

  private static func launch(by meter: @escaping () -> Double) -> Loop {
    let file = MailApp.file(count: mailCount)
    return summing { _ in
      let app = Stopwatch.time(by: meter) { MailApp<Mail>(file).loaded() }
      defer { app.quit() }
      return app.store.state.count
    }
  }

  private static func decoding(by meter: @escaping () -> Double = processTime) -> Loop {
    let file = ScratchFile()
    try? JSONEncoder().encode(Mail.list(0..<mailCount)).write(to: file.url)
    return summing { _ in
      Stopwatch.time(by: meter) { try? JSONDecoder().decode([Mail].self, from: Data(contentsOf: file.url)) }?.count ?? 0
    }
  }

  private static func launchWithNewField() -> Loop {
    let original = PlainDatabase(MailApp.file(count: mailCount))
    return summing { _ in
      let copy = ScratchFile()
      original.prepare("VACUUM INTO ?").run(.text(copy.url.path))
      _ = PlainDatabase(copy)
      let app = Stopwatch.time {
        MailApp<PinnableMail>(copy, slice: .at(\.self).withDefaults(from: PinnableMail())).loaded()
      }
      defer { app.quit() }
      return app.store.state.count
    }
  }

  // MARK: Between processes

  private static func reloadOne() -> Loop {
    let app = MailApp<Mail>(MailApp.file(count: mailCount)).loaded()
    let other = MailApp<Mail>(app.file).loaded()
    var edits = 0
    return summing { _ in
      edits += 1
      let id = edits * 7_919 % mailCount
      other.save { $0[id: id]?.isFlagged.toggle() }
      Stopwatch.time { _ = app.loaded() }
      return app.store.state[id: id] == other.store.state[id: id] ? app.store.state.count : 0
    }
  }

  private static func appending(to count: Int) -> Loop {
    let file = MailApp.file(count: count)
    var next = count
    return summing { _ in
      next += 1
      return Stopwatch.time { [next] in
        let app = MailApp<Mail>(file, slice: .adding(to: \.self)).loaded()
        defer { app.quit() }
        return app.save { $0.append(Mail(id: next)) } ? 1 : 0
      }
    }
  }

  // MARK: Importing

  private static func importing() -> Loop {
    let app = MailApp<Mail>(MailApp.file(count: mailCount)).loaded()
    let (old, new) = (app.store.state, Mail.list(mailCount..<mailCount + 10_000))
    return summing { _ in
      defer { app.save { $0 = old } }
      return Stopwatch.time { app.save { $0.append(contentsOf: new) } } ? app.store.state.count - mailCount : 0
    }
  }

  private static func plainImporting() -> Loop {
    let database = PlainDatabase(mail: Mail.list(0..<mailCount))
    let new = Mail.list(mailCount..<mailCount + 10_000)
    return summing { _ in
      defer { database.run("DELETE FROM mail WHERE id >= \(mailCount)") }
      return Stopwatch.time { database.insert(new) }
    }
  }

  // MARK: Searching and sorting

  /// Two words, typed from their second letter on. Each is in a quarter of the rows.
  private static let keystrokes = ["invoice", "summary"].flatMap { word in
    (2...word.count).map { String(word.prefix($0)) }
  }

  /// To the newest 50 matches.
  private static func search(_ keystrokes: ArraySlice<String>) -> Loop {
    let query = ValueSignal("")
    let lifetime = Lifetime()
    var shown = 0
    ValueSignal(Entities(Mail.list(0..<mailCount))).sortRows { $0.date > $1.date }
      .searchRows(for: query) { "\($0.sender) \($0.subject) \($0.preview)" }
      .subscribe(in: lifetime) { shown = $0.count < mailCount ? Array($0.prefix(50)).count : 0 }
    return summing { [lifetime] _ in
      _ = lifetime
      query.value = ""
      return keystrokes.reduce(0) { sum, text in
        Stopwatch.time { query.value = text }
        return sum + shown
      }
    }
  }

  private static func plainSearch(_ keystrokes: ArraySlice<String>) -> Loop {
    let database = PlainDatabase(mail: Mail.list(0..<mailCount))
    database.run(
      "CREATE VIRTUAL TABLE words USING fts5(sender, subject, preview, content = mail); INSERT INTO words(words) VALUES ('rebuild')"
    )
    let select = database.prepare(
      "SELECT mail.* FROM words JOIN mail ON mail.id = words.rowid WHERE words MATCH ? ORDER BY date DESC LIMIT 50")
    return summing { _ in
      keystrokes.reduce(0) { sum, text in sum + Stopwatch.time { select.rows(.text(text + "*"), as: Mail.init) }.count }
    }
  }

  private static func resorting(inBackground: Bool) -> Loop {
    let rows = ValueSignal(Entities(Mail.list(0..<mailCount)))
    let isAscending = ValueSignal(true)
    let precedes: @Sendable (Mail, Mail, Bool) -> Bool = { $2 ? $0.date < $1.date : $0.date > $1.date }
    let sorted =
      inBackground ? rows.inBackground().sortRows(by: isAscending, precedes) : rows.sortRows(by: isAscending, precedes)
    let lifetime = Lifetime()
    sorted.subscribe(in: lifetime) { _ in }
    wait { !sorted.isBuilding }
    return summing { [lifetime] _ in
      _ = lifetime
      let last = sorted.value.last?.date
      let hold = longestWaitForMainActor {
        isAscending.value.toggle()
        await arrival { !sorted.isBuilding }
      }
      Stopwatch.total += hold ?? .infinity
      return sorted.value.first?.date == last ? 1 : 0
    }
  }
}
