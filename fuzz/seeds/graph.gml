Creator "x"
# c
graph [ directed 1 node [ id 5 label "&#252;&amp;" block 0 graphics [ x 1 ] ]
node [ id 7 label "b" block 1 ] edge [ source 7 target 5 ] ]
