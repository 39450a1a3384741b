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
    x0        obj       43
    x0        c0        4
    x0        c4        8
    x1        obj       86
    x1        c1        6
    x1        c4        6
    x2        obj       77
    x2        c2        6
    x2        c4        6
    x3        obj       77
    x3        c3        8
    x3        c4        7
    x4        obj       53
    x4        c0        4
    x4        c5        5
    x5        obj       33
    x5        c1        2
    x5        c5        6
    x6        obj       77
    x6        c2        2
    x6        c5        7
    x7        obj       82
    x7        c3        2
    x7        c5        1
    x8        obj       32
    x8        c0        3
    x8        c6        5
    x9        obj       31
    x9        c1        2
    x9        c6        2
    x10       obj       54
    x10       c2        3
    x10       c6        6
    x11       obj       27
    x11       c3        8
    x11       c6        1
    x12       obj       32
    x12       c0        2
    x12       c7        7
    x13       obj       64
    x13       c1        6
    x13       c7        6
    x14       obj       48
    x14       c2        7
    x14       c7        7
    x15       obj       37
    x15       c3        3
    x15       c7        6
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
    RHS       c0        49
    RHS       c1        31
    RHS       c2        22
    RHS       c3        21
    RHS       c4        41
    RHS       c5        54
    RHS       c6        51
    RHS       c7        31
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
