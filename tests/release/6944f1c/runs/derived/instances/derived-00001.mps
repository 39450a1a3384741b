NAME          milpkit
OBJSENSE
    MAX
ROWS
 N  obj
 L  c0
 L  c1
 L  c2
 L  c3
 L  c4
 L  c5
 L  c6
 L  c7
COLUMNS
    MARKER    'MARKER'                 'INTORG'
    x0        obj       50
    x0        c0        2
    x0        c4        3
    x1        obj       26
    x1        c1        7
    x1        c4        6
    x2        obj       30
    x2        c2        6
    x2        c4        6
    x3        obj       25
    x3        c3        3
    x3        c4        7
    x4        obj       50
    x4        c0        2
    x4        c5        3
    x5        obj       61
    x5        c1        2
    x5        c5        7
    x6        obj       81
    x6        c2        3
    x6        c5        7
    x7        obj       41
    x7        c3        3
    x7        c5        1
    x8        obj       40
    x8        c0        2
    x8        c6        3
    x9        obj       63
    x9        c1        7
    x9        c6        7
    x10       obj       35
    x10       c2        3
    x10       c6        5
    x11       obj       86
    x11       c3        3
    x11       c6        1
    x12       obj       86
    x12       c0        6
    x12       c7        8
    x13       obj       41
    x13       c1        7
    x13       c7        7
    x14       obj       54
    x14       c2        8
    x14       c7        8
    x15       obj       54
    x15       c3        8
    x15       c7        3
    MARKER    'MARKER'                 'INTEND'
    x16       obj       -1
    x16       c0        -2.5
    x17       obj       -1
    x17       c1        -2.5
    x18       obj       -1
    x18       c2        -2.5
    x19       obj       -1
    x19       c3        -2.5
RHS
    RHS       c0        32
    RHS       c1        35
    RHS       c2        28
    RHS       c3        46
    RHS       c4        34
    RHS       c5        32
    RHS       c6        35
    RHS       c7        32
BOUNDS
 UP BND       x0        9
 UP BND       x1        9
 UP BND       x2        9
 UP BND       x3        9
 UP BND       x4        9
 UP BND       x5        9
 UP BND       x6        9
 UP BND       x7        9
 UP BND       x8        9
 UP BND       x9        9
 UP BND       x10       9
 UP BND       x11       9
 UP BND       x12       9
 UP BND       x13       9
 UP BND       x14       9
 UP BND       x15       9
 UP BND       x16       50
 UP BND       x17       50
 UP BND       x18       50
 UP BND       x19       50
ENDATA
