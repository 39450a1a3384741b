NAME          milpkit
OBJSENSE
    MAX
ROWS
 N  obj
 E  c0
 E  c1
 E  c2
 E  c3
 L  c4
 L  c5
 L  c6
 L  c7
COLUMNS
    MARKER    'MARKER'                 'INTORG'
    x0        obj       72
    x0        c0        5
    x0        c4        -3
    x1        obj       8
    x1        c1        3
    x1        c4        -2
    x2        obj       -8
    x2        c2        3
    x2        c4        -9
    x3        obj       12
    x3        c3        6
    x3        c4        -6
    x4        obj       84
    x4        c0        4
    x4        c5        -4
    x5        obj       69
    x5        c1        5
    x5        c5        -3
    x6        obj       25
    x6        c2        3
    x6        c5        1
    x7        obj       -10
    x7        c3        3
    x8        obj       16
    x8        c0        7
    x8        c6        3
    x9        obj       56
    x9        c1        5
    x9        c6        7
    x10       obj       66
    x10       c2        5
    x10       c6        5
    x11       obj       65
    x11       c3        6
    x11       c6        6
    x12       obj       73
    x12       c0        7
    x12       c7        7
    x13       c1        4
    x13       c7        -4
    x14       obj       71
    x14       c2        3
    x14       c7        8
    x15       obj       -8
    x15       c3        6
    x15       c7        8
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
    RHS       c0        58
    RHS       c1        58
    RHS       c2        54
    RHS       c3        47
    RHS       c4        28
    RHS       c5        38
    RHS       c6        42
    RHS       c7        47
BOUNDS
 LO BND       x0        -3
 LO BND       x1        -3
 LO BND       x2        -3
 LO BND       x3        -3
 LO BND       x4        -3
 LO BND       x5        -3
 LO BND       x6        -3
 LO BND       x7        -3
 LO BND       x8        -3
 LO BND       x9        -3
 LO BND       x10       -3
 LO BND       x11       -3
 LO BND       x12       -3
 LO BND       x13       -3
 LO BND       x14       -3
 LO BND       x15       -3
 LO BND       x16       -5
 LO BND       x17       -5
 LO BND       x18       -5
 LO BND       x19       -5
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
