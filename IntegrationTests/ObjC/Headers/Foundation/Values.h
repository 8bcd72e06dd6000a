// The classes that Swift replaces with value types. Overlays/Foundation.swift has the other half of each bridge.

#import <ObjectiveC/Runtime.h>

BEGIN_NONNULL

typedef double NSTimeInterval;

BRIDGED_TO(Swift.String)
@interface NSString : NSObject
@end

BRIDGED_TO(Swift.Array)
@interface NSArray<__covariant ObjectType> : NSObject
@end

BRIDGED_TO(Swift.Set)
@interface NSSet<__covariant ObjectType> : NSObject
@end

BRIDGED_TO(Swift.Dictionary)
@interface NSDictionary<__covariant KeyType, __covariant ObjectType> : NSObject
@end

BRIDGED_TO(Foundation.IndexPath)
@interface NSIndexPath : NSObject
@end

BRIDGED_TO(Foundation.IndexSet)
@interface NSIndexSet : NSObject
@end

SENDABLE
@interface NSError : NSObject
@end

END_NONNULL
