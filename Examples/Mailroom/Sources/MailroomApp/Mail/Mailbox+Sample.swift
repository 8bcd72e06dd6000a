import Foundation
import ReMVVM

extension Mailbox {
  /// Generates a mailbox of sample messages, five hours apart. The same arguments always give the same mailbox.
  ///
  /// Message 0 is the newest. Of every five, three are in the inbox; every fourth is unread.
  public static func sample(count: Int = 200, for account: Account = .personal, until newest: Date) -> Mailbox {
    let roles = ["Billing", "Support", "Shipping", "Security", "Newsletter", "Facilities", "Travel"]
    let topics = ["Invoice", "Meeting notes", "Delivery update", "Reminder", "Weekly summary", "Booking"]
    let filing = ["inbox", "inbox", "inbox", "archive", "receipts"]
    let label = account == .personal ? "[Sample]" : "[Work sample]"
    let senders = roles.map { Contact(id: "\($0.lowercased())@example.com", name: $0) }

    var mailbox = Mailbox()
    mailbox.folders = Entities(["Inbox", "Archive", "Receipts", "Sent"].map { Folder(id: $0.lowercased(), name: $0) })
    mailbox.contacts = Entities(senders + [Contact(id: Contact.userID, name: "Me")])
    mailbox.messages = Entities(
      (0..<max(count, 0)).map { number in
        Message(
          id: number,
          senderID: senders[number % senders.count].id,
          date: newest - TimeInterval(number * 5 * 3600),
          subject: "\(label) \(topics[number % topics.count]) \(number)",
          body: "This is a generated sample. Nobody sent it.",
          status: Message.Status(folderID: filing[number % filing.count], isRead: number % 4 != 0))
      })
    return mailbox
  }
}
