NAME          milpkit
OBJSENSE
    MAX
ROWS
 N  obj
 L  c0
COLUMNS
    MARKER    'MARKER'                 'INTORG'
    x0        obj       25
    x0        c0        24
    x1        obj       31
    x1        c0        26
    x2        obj       87
    x2        c0        38
    x3        obj       42
    x3        c0        47
    x4        obj       28
    x4        c0        3
    x5        obj       82
    x5        c0        8
    x6        obj       26
    x6        c0        41
    x7        obj       41
    x7        c0        47
    MARKER    'MARKER'                 'INTEND'
RHS
    RHS       c0        234
BOUNDS
 UP BND       x0        5
 UP BND       x1        5
 UP BND       x2        5
 UP BND       x3        5
 UP BND       x4        5
 UP BND       x5        5
 UP BND       x6        5
 UP BND       x7        5
ENDATA
