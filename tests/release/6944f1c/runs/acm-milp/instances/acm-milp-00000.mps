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
    x0        obj       53
    x0        c0        7
    x0        c4        6
    x1        obj       55
    x1        c1        6
    x1        c4        5
    x2        obj       72
    x2        c2        5
    x2        c4        5
    x3        obj       86
    x3        c4        8
    x4        obj       22
    x4        c0        4
    x4        c3        -2.5
    x4        c5        3
    x5        obj       30
    x5        c1        2
    x5        c5        7
    x6        obj       77
    x6        c2        2
    x6        c3        1
    x6        c5        6
    x7        obj       86
    x7        c5        1
    x8        obj       37
    x8        c0        3
    x8        c3        -2.5
    x8        c6        4
    x9        obj       41
    x9        c1        7
    x9        c6        7
    x10       obj       80
    x10       c2        6
    x10       c6        5
    x11       obj       49
    x11       c6        1
    x12       obj       39
    x12       c0        5
    x12       c7        7
    x13       obj       77
    x13       c1        6
    x13       c7        6
    x14       obj       37
    x14       c2        8
    x14       c7        7
    x15       obj       48
    x15       c7        2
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
    RHS       c0        45
    RHS       c1        41
    RHS       c2        23
    RHS       c3        21
    RHS       c4        54
    RHS       c5        50
    RHS       c6        53
    RHS       c7        41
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
