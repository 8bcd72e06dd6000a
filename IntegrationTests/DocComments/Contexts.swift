/// The base class of the contexts below.
///
/// The examples of `Foo+Bar.swift` inherit from `FooBarContext`, if it is declared here. That is for examples which use
/// members of `self`, or which give a name another meaning than it has in Values.swift.
@MainActor class Context {}

class ReentrancyQueueContext: Context {
  let queue: ReentrancyQueue = stub()
  let value = 0
  func deliver(_ value: Int) {}
  func report() {}
}

class CurrentValueProtocolContext: Context {
  struct State { var user: User }
  let store: Store<State> = stub()
}

class CurrentValueObservingContext: Context, Observable {
  var query = ""
  var searchText = ""
  func search(_ text: String) {}
}

class RouterVetoesContext: Context {
  var hasChanges = false
  func askToDiscard(ifYes: Command<Void>) {}
}

class NavigationActionContext: Context {
  struct AccountRoute: Route {}
  struct LoginRoute: Route {}
  let action: NavigationAction = stub()
  let interceptor: Interceptor<NavigationAction, NavigationState> = stub()
}

class FromPublisherContext: Context {
  let session: URLSession = stub()
}

class BindableListContext: Context {
  var rows: Entities<Post> = []
}

class NavigatorViewContext: Context {
  let views: ViewTable<AnyView> = stub()
}

class SystemPresentationContext: Context {
  let views: ViewTable<AnyView> = stub()
}

class ScriptsContext: Context {
  struct ViewModel { let query: ValueSignal<String> }
  let viewModel: ViewModel = stub()
}

class UIViewControllerAnchorsContext: Context {
  let viewController: UIViewController = stub()
}

class EntitiesComparisonContext: Context {
  struct PostsLoaded { let posts: [Post] }
  let action: PostsLoaded = stub()
}

class ExplorerAccountsContext: Context {
  struct App { let saved: Persistence<AppState> }
  let explorer: Explorer<App> = stub()
}

class PersistenceAccountsContext: Context {
  struct User { let id: String }
  let user: User = stub()
}

class NavigatorWindowScreensContext: Context {
  struct SignInAgainRoute: AnsweringRoute { typealias Answer = String }
  func retry(with token: String) async throws {}
}

class WindowsContext: Context {
  struct CartRoute: Route {}
}

/// An app with an outbox.
class MailContext: Context {
  struct Folder: Identifiable, Equatable {
    let id: String
    let name: String
  }
  struct Mailbox: Equatable {
    var messages = Entities<Message>()
    var folders = Entities<Folder>()
  }
  struct State {
    var mailbox = Synced(Mailbox())
    var lastEventID: Int?
  }
  struct MarkRead: Mutation {
    let id: Int
    func apply(to mailbox: inout Mailbox) {}
  }
  struct FolderRoute: Route { let id: String }
  struct Rejected: Error {}

  var state = State()
  let store: Store<State> = stub()
  let outbox: Outbox<State, Mailbox> = stub()
  let router: Router<FolderRoute> = stub()
  let new: Message = stub()
}

class MutationContext: MailContext {}
class OutboxContext: MailContext {}
class SyncedContext: MailContext {}
class RowCacheContext: MailContext {}
class EventStreamContext: MailContext {}
class QueryContext: MailContext { let id: User.ID = 0 }
class PagerCacheContext: MailContext {
  let cache: RowCache<Message> = stub()
  let folderID = 0
}
class SyncedRowsContext: MailContext {}

class SavedValuesContext: Context {
  var values: SavedValues {
    get { fatalError() }
    set {}
  }
}
