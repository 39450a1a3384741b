NAME          milpkit
OBJSENSE
    MAX
ROWS
 N  obj
 L  c0
COLUMNS
    MARKER    'MARKER'                 'INTORG'
    x0        obj       18
    x0        c0        42
    x1        obj       81
    x1        c0        32
    x2        obj       65
    x2        c0        26
    x3        obj       91
    x3        c0        14
    x4        obj       50
    x4        c0        16
    x5        obj       61
    x5        c0        3
    x6        obj       97
    x6        c0        5
    x7        obj       73
    x7        c0        2
    MARKER    'MARKER'                 'INTEND'
RHS
    RHS       c0        140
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
