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
 L  c8
 L  c9
COLUMNS
    MARKER    'MARKER'                 'INTORG'
    x0        obj       436
    x0        c0        777
    x0        c1        388
    x0        c2        288
    x0        c3        774
    x0        c4        571
    x0        c5        718
    x0        c6        537
    x0        c7        846
    x0        c8        600
    x0        c9        651
    x1        obj       301
    x1        c0        461
    x1        c1        686
    x1        c2        345
    x1        c3        70
    x1        c4        590
    x1        c5        998
    x1        c6        331
    x1        c7        382
    x1        c8        34
    x1        c9        64
    x2        obj       424
    x2        c0        372
    x2        c1        792
    x2        c2        783
    x2        c3        530
    x2        c4        159
    x2        c5        277
    x2        c6        452
    x2        c7        939
    x2        c8        261
    x2        c9        607
    x3        obj       582
    x3        c0        985
    x3        c1        560
    x3        c2        790
    x3        c3        844
    x3        c4        14
    x3        c5        431
    x3        c6        999
    x3        c7        880
    x3        c8        657
    x3        c9        457
    x4        obj       435
    x4        c0        478
    x4        c1        606
    x4        c2        252
    x4        c3        612
    x4        c4        953
    x4        c5        135
    x4        c6        958
    x4        c7        23
    x4        c8        265
    x4        c9        35
    x5        obj       546
    x5        c0        794
    x5        c1        295
    x5        c2        539
    x5        c3        557
    x5        c4        810
    x5        c5        16
    x5        c6        277
    x5        c7        100
    x5        c8        765
    x5        c9        29
    x6        obj       307
    x6        c0        128
    x6        c1        862
    x6        c2        76
    x6        c3        34
    x6        c4        155
    x6        c5        46
    x6        c6        955
    x6        c7        119
    x6        c8        289
    x6        c9        430
    x7        obj       406
    x7        c0        375
    x7        c1        185
    x7        c2        891
    x7        c3        925
    x7        c4        671
    x7        c5        449
    x7        c6        218
    x7        c7        647
    x7        c8        633
    x7        c9        722
    x8        obj       568
    x8        c0        223
    x8        c1        733
    x8        c2        963
    x8        c3        187
    x8        c4        511
    x8        c5        175
    x8        c6        797
    x8        c7        361
    x8        c8        98
    x8        c9        686
    x9        obj       292
    x9        c0        144
    x9        c1        90
    x9        c2        363
    x9        c3        351
    x9        c4        738
    x9        c5        743
    x9        c6        346
    x9        c7        154
    x9        c8        811
    x9        c9        176
    x10       obj       333
    x10       c0        563
    x10       c1        602
    x10       c2        541
    x10       c3        675
    x10       c4        145
    x10       c5        192
    x10       c6        672
    x10       c7        94
    x10       c8        741
    x10       c9        157
    x11       obj       632
    x11       c0        142
    x11       c1        252
    x11       c2        538
    x11       c3        462
    x11       c4        702
    x11       c5        626
    x11       c6        651
    x11       c7        916
    x11       c8        540
    x11       c9        251
    MARKER    'MARKER'                 'INTEND'
RHS
    RHS       c0        1360
    RHS       c1        1512
    RHS       c2        1592
    RHS       c3        1505
    RHS       c4        1504
    RHS       c5        1201
    RHS       c6        1798
    RHS       c7        1365
    RHS       c8        1423
    RHS       c9        1066
BOUNDS
 BV BND       x0
 BV BND       x1
 BV BND       x2
 BV BND       x3
 BV BND       x4
 BV BND       x5
 BV BND       x6
 BV BND       x7
 BV BND       x8
 BV BND       x9
 BV BND       x10
 BV BND       x11
ENDATA
