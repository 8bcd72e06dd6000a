#import "Values.h"

BEGIN_NONNULL

BRIDGED_TO(Foundation.Notification)
@interface NSNotification : NSObject
@end

typedef NSString *NSNotificationName STRING_WRAPPER SWIFT_NAME(NSNotification.Name);

SENDABLE SWIFT_NAME(OperationQueue)
@interface NSOperationQueue : NSObject
@end

SENDABLE SWIFT_NAME(NotificationCenter)
@interface NSNotificationCenter : NSObject
@property(class, readonly, strong) NSNotificationCenter *defaultCenter;
- (id<NSObject>)addObserverForName:(nullable NSNotificationName)name
                            object:(nullable id)obj
                             queue:(nullable NSOperationQueue *)queue
                        usingBlock:(void(SENDABLE ^)(NSNotification *notification))block;
- (void)removeObserver:(id)observer;
@end

END_NONNULL
