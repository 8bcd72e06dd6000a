// The state, actions and services that the examples in doc comments assume.

struct AppState: Equatable, Codable {
  var user: User?
  var member: User?
  var name = ""
  var loans = 0
  var total = 0
  var cart = Cart()
  var draft = ""
  var favourites: [Int] = []
  var notes: [Note] = []
  var posts: Entities<Post> = []
  var messages: Entities<Message> = []
  var results: [String] = []
  var isLoading = false
  var isSearching = false
}
struct LibraryState {
  var name = ""
  var loans = 0
}

// MARK: - Models

struct User: Identifiable, Hashable, Codable {
  var id = 0
  var name: String
}
struct Book: Identifiable, Hashable, Codable {
  var id = 0
  var title: String
}
struct Post: Identifiable, Hashable, Codable {
  var id: Int
  var title: String
  var isLiked: Bool
}
struct Note: Identifiable, Hashable, Codable { var id: Int }
struct Folder: Identifiable, Hashable, Codable {
  var id: Int
  var name: String
}
struct Message: Identifiable, Hashable, Codable {
  var id: Int
  var senderID: Int
  var folderID: Int
  var subject: String
  var date: Date
  var isRead: Bool
}
struct Player: Identifiable, Hashable, Codable {
  var id: Int
  var score: Int
}
struct Expense: Identifiable, Hashable, Codable {
  var id: Int
  var category: String
  var amount: Int
}
struct Cart: Equatable, Codable { var items: [Int] = [] }
struct Language: Hashable {}
struct Advert: Hashable {}
struct Address: Hashable {}
struct Receipt: Hashable {}
enum Order: String { case newest }

// MARK: - Actions

struct Borrow: StoreAction, Codable { var count: Int }
struct SignIn: StoreAction, Codable { var name: String }
struct SignOut: StoreAction {}
struct Refresh: StoreAction {}
struct Found: StoreAction {}
struct NetworkStatus: StoreAction {}
struct Archive: StoreAction { var id: Int }
struct Rename: StoreAction { var to: String }
struct Search: StoreAction, Equatable { var text: String }
struct ProfileLoaded: StoreAction { init(_ user: User) {} }
struct ProfileFailed: StoreAction { init(_ error: any Error) {} }
struct InboxLoaded: StoreAction { init(_ messages: [Message]) {} }
struct SetDraft: StoreAction { init(_ draft: String) {} }
struct ShowToast: StoreAction { init(_ text: String) {} }

// MARK: - Reducers and middleware

enum BorrowReducer: InPlaceReducer {
  static func reduce(into state: inout AppState, with action: Borrow) {}
}
enum SignInReducer: InPlaceReducer {
  static func reduce(into state: inout AppState, with action: SignIn) {}
}
enum SignOutReducer: InPlaceReducer {
  static func reduce(into state: inout AppState, with action: SignOut) {}
}
enum CartReducer: InPlaceReducer {
  static func reduce(into state: inout Cart, with action: SignOut) {}
}
struct MembersOnly: Middleware {
  func onNext(for state: AppState, action: Borrow, interceptor: Interceptor<Borrow, AppState>, dispatcher: Dispatcher) {
  }
}
struct SearchMiddleware: Middleware {
  let api: API
  func onNext(for state: AppState, action: Search, interceptor: Interceptor<Search, AppState>, dispatcher: Dispatcher) {
  }
}

// MARK: - Services

struct API {
  static let sample = API()
  func search(_ text: String) async throws -> [Book] { [] }
  func search(_ text: String, page: Int) async throws -> (items: [Post], nextPage: Int?) { stub() }
  func profile() async throws -> User { stub() }
  func profile(_ id: User.ID) async throws -> User { stub() }
  func messages(in folder: Int, at cursor: Int?) async throws -> ReMVVMLists.Page<Message, Int> { stub() }
  func events(after id: Int?) async throws -> AsyncStream<Found> { stub() }
  func inbox() async throws -> [Message] { [] }
  func messages() async throws -> [Message] { [] }
  func markRead(_ id: Int, key: UUID) async throws {}
  func refreshToken() async throws -> String { "" }
  func add(_ post: Post) async throws {}
  func delete(_ id: Int) async throws {}
}
struct ImageLoader {
  func load(_ url: URL, completion: @escaping @Sendable (sending Result<Image, any Error>) -> Void) -> AnyCancellable {
    stub()
  }
}
struct Network { let statuses: AsyncStream<NetworkStatus> }
struct AudioPlayer { let volumePublisher: AnyPublisher<Double, Never> }
struct Uploader { let clock: any Clock<Duration> }
struct Services { let now: @MainActor () -> Date }
@MainActor final class Shop {
  let store: Store<AppState> = stub()
  let navigator: Navigator = stub()
  let windows: Windows = stub()
  let views: ViewTable<AnyView> = stub()
  func load() async {}
}
