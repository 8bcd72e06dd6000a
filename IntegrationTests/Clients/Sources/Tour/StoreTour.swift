import ReMVVM

// A feature that knows nothing of the app's state.

private struct Post: Identifiable, Equatable {
  let id: Int
  var isLiked = false
}

private struct Feed {
  var posts = Entities<Post>()
}

private struct Refresh: StoreAction {}
private struct Loaded: StoreAction { let posts: [Post] }
private struct Like: StoreAction { let id: Int }

private enum LoadedReducer: InPlaceReducer {
  static func reduce(into feed: inout Feed, with action: Loaded) { feed.posts.upsert(contentsOf: action.posts) }
}

private enum LikeReducer: InPlaceReducer {
  static func reduce(into feed: inout Feed, with action: Like) { feed.posts[id: action.id]?.isLiked = true }
}

private struct FeedLoader: Middleware {
  func onNext(for feed: Feed, action: Refresh, interceptor: Interceptor<Refresh, Feed>, dispatcher: Dispatcher) {
    dispatcher.run(key: "feed") { Loaded(posts: [Post(id: 1), Post(id: 2)]) }
    interceptor.next()
  }
}

// The app.

private struct Session {
  var user: String? = "Ada"
  var feed = Feed()
}

private struct LogOut: StoreAction {}

private enum LogOutReducer: Reducer {
  static func reduce(state: Session, with action: LogOut) -> Session { Session(user: nil) }
}

@MainActor func storeTour() async {
  let feedReducer = AnyReducer(with: [LoadedReducer.any, LikeReducer.any])
  let store = Store(
    with: Session(), reducer: AnyReducer(with: [LogOutReducer.any, feedReducer.at(\.feed)]),
    middleware: [FeedLoader().at(\Session.feed)])
  let posts = store.select(\.feed.posts)
  let summary = combineLatest(store.select(\.user), posts.select(\.count)).select { "\($0 ?? "Nobody"): \($1)" }

  let lifetime = Lifetime()
  var likes: [Bool?] = []
  posts.select(id: 2).subscribe(in: lifetime) { likes.append($0?.isLiked) }

  await store.dispatcher.dispatchAndWait(action: Refresh())
  precondition(summary.value == "Ada: 2")

  let sender = store.dispatcher.sender
  await Task.detached {
    sender.send(Like(id: 1))
    sender.send(Like(id: 2))
  }.value
  await lifetime.clock.settle()

  let late = store.dispatcher.during(\Session.user).run {
    store.dispatch(action: LogOut())
    return Loaded(posts: [Post(id: 3)])
  }
  await late.wait()
  precondition(summary.value == "Nobody: 0")
  precondition(likes == [nil, false, true, nil], "\(likes)")
  lifetime.end()
}
