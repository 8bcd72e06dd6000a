/// The importer looks it up in a module of this name. Apple's is a struct that converts to and from `Double`.
public typealias CGFloat = Double
