/// Who is signed in. It is a slice of the persistence's own storage.
struct AccountList: Codable, Equatable, Sendable {
  static let sliceName: String = "remvvm.accounts"

  var current: String?
  /// In the order in which they signed in.
  var all: [String] = []

  func switching(to account: String?) -> AccountList {
    AccountList(current: account, all: all + (account.map { all.contains($0) ? [] : [$0] } ?? []))
  }

  func removing(_ account: String?) -> AccountList {
    AccountList(current: current == account ? nil : current, all: all.filter { $0 != account })
  }
}

// These run on a job's thread.
extension Saver {
  /// Returns the list, and whether another process has changed it since this one last read or wrote it.
  nonisolated func readAccountList(in job: StorageJob) throws -> (list: AccountList, isChanged: Bool) {
    let list = try storedAccountList(in: job).list
    return try job.onMain { (list, list != self.accountList) }
  }

  nonisolated func editAccountList(in job: StorageJob, _ edit: (AccountList) -> AccountList) throws {
    while true {
      do {
        let (old, revisions) = try storedAccountList(in: job)
        let list = edit(old)
        let slices = [AccountList.sliceName: SliceWrite(.value(try JSON.encode(list)))]
        try device.backend.write(Commit(version: nil, expected: revisions, slices: slices))
        return try job.onMain { self.accountList = list }
      } catch is Conflict {
        continue
      } catch {
        throw PersistenceError(error, whileTryingTo: "note the account in", at: device.storage.location)
      }
    }
  }

  private nonisolated func storedAccountList(in job: StorageJob) throws -> (list: AccountList, revisions: Revisions) {
    let stored = try device.backend.read(ReadRequest(version: nil, revisions: nil)) { $0 }
    let revisions = stored?.revisions ?? [:]
    let name = AccountList.sliceName
    guard let json = (stored?.contents.slices[name] ?? stored?.inherited?.slices[name])?.json else {
      // The storage may have been deleted since it was read.
      return try job.onMain {
        (self.accountList ?? AccountList().switching(to: self.settings.accounts?.first), revisions)
      }
    }
    do {
      return (try JSON.decode(AccountList.self, from: json), revisions)
    } catch {
      throw PersistenceFailure(.damaged, "its list of accounts is damaged", because: error)
    }
  }
}
