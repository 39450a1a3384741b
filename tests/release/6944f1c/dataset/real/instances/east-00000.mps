NAME          milpkit
ROWS
 N  obj
 L  rented_site0_shop0
 L  rented_site0_shop1
 L  rented_site0_shop2
 L  rented_site0_shop3
 L  rented_site0_shop4
 L  rented_site0_shop5
 L  rented_site1_shop0
 L  rented_site1_shop1
 L  rented_site1_shop2
 L  rented_site1_shop3
 L  rented_site1_shop4
 L  rented_site1_shop5
 L  rented_site2_shop0
 L  rented_site2_shop1
 L  rented_site2_shop2
 L  rented_site2_shop3
 L  rented_site2_shop4
 L  rented_site2_shop5
 L  room_site0
 L  room_site1
 L  room_site2
 E  served_shop0
 E  served_shop1
 E  served_shop2
 E  served_shop3
 E  served_shop4
 E  served_shop5
COLUMNS
    MARKER    'MARKER'                 'INTORG'
    rent_site0  obj       1480
    rent_site0  rented_site0_shop0  -1
    rent_site0  rented_site0_shop1  -1
    rent_site0  rented_site0_shop2  -1
    rent_site0  rented_site0_shop3  -1
    rent_site0  rented_site0_shop4  -1
    rent_site0  rented_site0_shop5  -1
    rent_site0  room_site0  -145
    rent_site1  obj       1400
    rent_site1  rented_site1_shop0  -1
    rent_site1  rented_site1_shop1  -1
    rent_site1  rented_site1_shop2  -1
    rent_site1  rented_site1_shop3  -1
    rent_site1  rented_site1_shop4  -1
    rent_site1  rented_site1_shop5  -1
    rent_site1  room_site1  -125
    rent_site2  obj       1432
    rent_site2  rented_site2_shop0  -1
    rent_site2  rented_site2_shop1  -1
    rent_site2  rented_site2_shop2  -1
    rent_site2  rented_site2_shop3  -1
    rent_site2  rented_site2_shop4  -1
    rent_site2  rented_site2_shop5  -1
    rent_site2  room_site2  -133
    supply_site0_shop0  obj       586
    supply_site0_shop0  rented_site0_shop0  1
    supply_site0_shop0  room_site0  38
    supply_site0_shop0  served_shop0  1
    supply_site0_shop1  obj       526
    supply_site0_shop1  rented_site0_shop1  1
    supply_site0_shop1  room_site0  42
    supply_site0_shop1  served_shop1  1
    supply_site0_shop2  obj       523
    supply_site0_shop2  rented_site0_shop2  1
    supply_site0_shop2  room_site0  27
    supply_site0_shop2  served_shop2  1
    supply_site0_shop3  obj       231
    supply_site0_shop3  rented_site0_shop3  1
    supply_site0_shop3  room_site0  12
    supply_site0_shop3  served_shop3  1
    supply_site0_shop4  obj       78
    supply_site0_shop4  rented_site0_shop4  1
    supply_site0_shop4  room_site0  11
    supply_site0_shop4  served_shop4  1
    supply_site0_shop5  obj       266
    supply_site0_shop5  rented_site0_shop5  1
    supply_site0_shop5  room_site0  33
    supply_site0_shop5  served_shop5  1
    supply_site1_shop0  obj       719
    supply_site1_shop0  rented_site1_shop0  1
    supply_site1_shop0  room_site1  38
    supply_site1_shop0  served_shop0  1
    supply_site1_shop1  obj       819
    supply_site1_shop1  rented_site1_shop1  1
    supply_site1_shop1  room_site1  42
    supply_site1_shop1  served_shop1  1
    supply_site1_shop2  obj       427
    supply_site1_shop2  rented_site1_shop2  1
    supply_site1_shop2  room_site1  27
    supply_site1_shop2  served_shop2  1
    supply_site1_shop3  obj       154
    supply_site1_shop3  rented_site1_shop3  1
    supply_site1_shop3  room_site1  12
    supply_site1_shop3  served_shop3  1
    supply_site1_shop4  obj       297
    supply_site1_shop4  rented_site1_shop4  1
    supply_site1_shop4  room_site1  11
    supply_site1_shop4  served_shop4  1
    supply_site1_shop5  obj       934
    supply_site1_shop5  rented_site1_shop5  1
    supply_site1_shop5  room_site1  33
    supply_site1_shop5  served_shop5  1
    supply_site2_shop0  obj       376
    supply_site2_shop0  rented_site2_shop0  1
    supply_site2_shop0  room_site2  38
    supply_site2_shop0  served_shop0  1
    supply_site2_shop1  obj       309
    supply_site2_shop1  rented_site2_shop1  1
    supply_site2_shop1  room_site2  42
    supply_site2_shop1  served_shop1  1
    supply_site2_shop2  obj       374
    supply_site2_shop2  rented_site2_shop2  1
    supply_site2_shop2  room_site2  27
    supply_site2_shop2  served_shop2  1
    supply_site2_shop3  obj       167
    supply_site2_shop3  rented_site2_shop3  1
    supply_site2_shop3  room_site2  12
    supply_site2_shop3  served_shop3  1
    supply_site2_shop4  obj       68
    supply_site2_shop4  rented_site2_shop4  1
    supply_site2_shop4  room_site2  11
    supply_site2_shop4  served_shop4  1
    supply_site2_shop5  obj       170
    supply_site2_shop5  rented_site2_shop5  1
    supply_site2_shop5  room_site2  33
    supply_site2_shop5  served_shop5  1
    MARKER    'MARKER'                 'INTEND'
RHS
    RHS       served_shop0  1
    RHS       served_shop1  1
    RHS       served_shop2  1
    RHS       served_shop3  1
    RHS       served_shop4  1
    RHS       served_shop5  1
BOUNDS
 BV BND       rent_site0
 BV BND       rent_site1
 BV BND       rent_site2
 BV BND       supply_site0_shop0
 BV BND       supply_site0_shop1
 BV BND       supply_site0_shop2
 BV BND       supply_site0_shop3
 BV BND       supply_site0_shop4
 BV BND       supply_site0_shop5
 BV BND       supply_site1_shop0
 BV BND       supply_site1_shop1
 BV BND       supply_site1_shop2
 BV BND       supply_site1_shop3
 BV BND       supply_site1_shop4
 BV BND       supply_site1_shop5
 BV BND       supply_site2_shop0
 BV BND       supply_site2_shop1
 BV BND       supply_site2_shop2
 BV BND       supply_site2_shop3
 BV BND       supply_site2_shop4
 BV BND       supply_site2_shop5
ENDATA
