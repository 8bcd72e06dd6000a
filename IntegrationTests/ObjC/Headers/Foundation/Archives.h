#import <ObjectiveC/Runtime.h>

BEGIN_NONNULL

SENDABLE SWIFT_NAME(Bundle)
@interface NSBundle : NSObject
@end

@interface NSCoder : NSObject
@end

// This protocol is why a subclass of a view or a controller needs `required init?(coder:)`.
@protocol NSCoding
- (void)encodeWithCoder:(NSCoder *)coder;
- (nullable instancetype)initWithCoder:(NSCoder *)coder;
@end

END_NONNULL
