import ReMVVMInspector

struct Book: Codable, Identifiable {
  let id: Int
  let title: String
  var copies = 2
}

struct Member {
  let name, token: String
}

struct Library {
  enum Status { case idle, loading }

  var member: Member?
  var status = Status.idle
  var query = ""
  var books: Entities<Book> = []
  var loans: [String: Int] = [:]
  var visits = 0
}

struct SignIn: StoreAction { let name, password: String }
struct SignedIn: StoreAction { let name, token: String }
struct LoadBooks: StoreAction {}
struct BooksLoaded: StoreAction, Codable { let books: [Book] }
struct Search: StoreAction, Codable { let text: String }
struct Borrow: StoreAction, Codable { let id: Int, days: Int }
struct GiveBack: StoreAction, Codable { let id: Int }
struct Visit: StoreAction, Codable {}

enum LibraryReducer: InPlaceReducer {
  static func reduce(into state: inout Library, with action: any StoreAction) {
    switch action {
    case let action as SignedIn: state.member = Member(name: action.name, token: action.token)
    case is LoadBooks: state.status = .loading
    case let action as BooksLoaded:
      state.books = Entities(action.books)
      state.status = .idle
    case let action as Search: state.query = action.text
    case let action as Borrow: lend(action.id, for: action.days, in: &state)
    case let action as GiveBack: lend(action.id, for: nil, in: &state)
    case is Visit: state.visits += 1
    default: break
    }
  }

  private static func lend(_ id: Int, for days: Int?, in state: inout Library) {
    guard let book = state.books[id: id] else { return }
    state.loans[book.title] = days
    state.books[id: id]?.copies += days == nil ? 1 : -1
  }
}

struct MembersOnly: Middleware {
  func onNext(for state: Library, action: Borrow, interceptor: Interceptor<Borrow, Library>, dispatcher: Dispatcher) {
    if state.member != nil { interceptor.next() }
  }
}

struct Server: Middleware {
  let books: [Book]

  func onNext(
    for state: Library, action: any StoreAction, interceptor: Interceptor<any StoreAction, Library>,
    dispatcher: Dispatcher
  ) {
    interceptor.next()
    if let action = action as? SignIn { dispatcher.dispatch(action: SignedIn(name: action.name, token: "t0ps3cret")) }
    if action is SignedIn { dispatcher.dispatch(action: LoadBooks()) }
    if action is LoadBooks { dispatcher.dispatch(action: BooksLoaded(books: books)) }
  }
}
